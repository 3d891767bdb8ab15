// Pages as the recogniser would give them, so that proofreading is tested without its networks.
import { boxAround } from '../../core/scans/picture';
import { libraryIn, openDatabase } from '../../engine/library/database';
import { addScannedBook } from '../../engine/pipelines/scanned-book';

export const CELL = 40;
const [WIDTH, HEIGHT] = [400, 520];

/** The box of a cell. Both count from 0, columns from the right. */
export const cell = (column, row) => {
  const [left, top] = [WIDTH - (column + 2) * CELL, (row + 1) * CELL];
  return [left, top, left + CELL, top + CELL] as const;
};

/** A column is like `學而[巳已己]時(不亦/說乎)`: 巳 is doubtful, and 已 and 己 are its alternatives. */
function columnOf(written, nth) {
  const aside = { '|': 'fold', '^': 'margin' }[written[0]];
  let row = 0;
  const lineOf = (text, side = 0) =>
    (text.match(/\[.*?\]|./gu) ?? []).map((one, at) => {
      const [own, ...others] = [...one.replace(/[[\]]/g, '')];
      const [left, top, right, bottom] = cell(nth, row + at);
      return {
        text: own,
        confidence: one.startsWith('[') ? 0.3 : 1,
        box: [left + (side > 0 ? CELL / 2 : 0), top, right - (side < 0 ? CELL / 2 : 0), bottom],
        alternatives: others.map((other) => ({ text: other, confidence: 0.1 })),
      };
    });
  const parts = written
    .slice(aside ? 1 : 0)
    .match(/\(.*?\)|[^(]+/g)
    .map((text) => {
      const [right, left] = text.replace(/[()]/g, '').split('/');
      const part = left
        ? { right: lineOf(right, 1), left: lineOf(left, -1) }
        : { main: lineOf(right) };
      row += (part.main ?? part.right).length;
      return part;
    });
  return { box: boxAround([cell(nth, 0), cell(nth, row - 1)]), parts, spaces: [], aside };
}

/** A column that begins with `|` is the 版心, and one with `^` is in the margin. */
export const scannedPage = (number, ...columns) => ({
  ...{ number, width: WIDTH, height: HEIGHT },
  halves: [{ columns: columns.map(columnOf) }],
});

/** Parts of 桃花源記, with some characters misread, one dropped, and a column taken for a margin. */
export const PEACH_PAGES = [
  scannedPage(
    1,
    '晉太元中武陵人捕魚為',
    '業緣溪行忘路之遠近忽',
    '逢桃花林夾岸數百步中',
    '無雜樹芳草鮮美落英繽',
    '紛[魚漁]人甚異之復前行欲',
    '^窮其林林盡(水[原源]/便得)一山山',
    '|陶集卷六',
  ),
  scannedPage(
    2,
    '有小口髣髴若有[□]便捨',
    '船從口入初極狹纔通[入人八]',
    '復行數十步豁然開朗見',
    '[魚]人乃大驚(問所/[從]來)具答之',
    '便要還家設酒殺[魚雞]作食',
  ),
];

/** Adds a book that was read from a scan to the library in `home`, before the app starts on it. */
export async function addScanned(home, name, file, pages) {
  const db = await openDatabase(libraryIn(home));
  addScannedBook({ db, books: { offer: ({ id }) => id } } as never, { name, files: [file] }, pages);
  db.close();
}
