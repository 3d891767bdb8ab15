// What a woodblock's columns, indents and spaces say of its titles and paragraphs.
import { describe, expect, test } from 'vitest';
import { outline, passagesOf } from '../support/notation';

const LOU =
  '慶曆四年春滕子京謫守巴陵郡越明年政通人和百廢具興乃重修岳陽樓增其舊制刻唐賢今人詩賦於其上屬予作文以記之';
const TING =
  '環滁皆山也其西南諸峰林壑尤美望之蔚然而深秀者琅琊也山行六七里漸聞水聲潺潺而瀉出於兩峰之間者釀泉也峰回路轉有亭翼然臨於泉上者醉翁亭也';

/** Columns of 20 cells, the first set in by `first` and the others by `rest`. */
function columns(text, first = 0, rest = first) {
  const head = '　'.repeat(first) + text.slice(0, 20 - first);
  return text.length > 20 - first ? [head, ...columns(text.slice(20 - first), rest)] : [head];
}
const page = (...lines) => `<pb:KR_001-1a>¶\n${lines.flat().join('¶\n')}¶\n`;
const read = (text) => outline(passagesOf(text));
const contents = (text) =>
  outline(passagesOf(text).filter(({ level }) => level)).map((title) => title.slice(1));

describe('a title after spaces', () => {
  test.each([
    ['in the last column', page(columns(`${LOU}　　醉翁亭記`), columns(TING))],
    ['in a line of plain text', `${LOU}　　醉翁亭記\n${TING}`],
  ])('is a heading %s', (_, text) => expect(read(text)).toEqual([LOU, '#醉翁亭記', TING]));

  test('is one though it fill the column', () => {
    const [end, title] = [LOU.slice(0, 49), '秋日登洪府滕王閣序'];
    expect(read(page(columns(`${end}　　${title}`), columns(TING)))).toEqual([
      end,
      `#${title}`,
      TING,
    ]);
  });

  test.each(['　　時六年九月十五日也', '　　范仲淹撰'])('is not %s', (tail) =>
    expect(contents(`${LOU}${tail}\n${TING}`)).toEqual([]),
  );
});

describe('the outline', () => {
  const volume = (number, title, closing = `文忠集巻${number}`) => [
    '欽定四庫全書',
    `　文忠集卷${number}　　　宋　歐陽修　撰`,
    `　　${title}`,
    ...columns(TING),
    '　',
    `　${closing}`,
  ];

  test('has each 卷 once, without its series or its author', () => {
    const text = page(volume('一', '醉翁亭記'), volume('二', '豐樂亭記', '卷二終'));
    expect(contents(text)).toEqual(['文忠集卷一', '醉翁亭記', '文忠集卷二', '豐樂亭記']);
    expect(read(text).filter((line) => !line.startsWith('#'))).toEqual([TING, TING]);
  });

  test('keeps a 卷 that has no text', () =>
    expect(contents(`文忠集卷一\n${TING}\n文忠集卷二\n文忠集卷三\n${LOU}`)).toHaveLength(3));

  test.each(['（）', '【】', '〔〕'])(
    'has a title in %s, and no sentence in them',
    ([open, close]) =>
      expect(
        contents(`${open}後序${close}\n${TING}\n${open}此言山水之樂也${close}\n${LOU}`),
      ).toEqual(['後序']),
  );
});

describe('a 注疏', () => {
  const CLASSIC = '子曰學而時習之不亦說乎注馬曰子者男子之通稱謂孔子也';
  const NOTE = '(正義曰此章勸人學/爲君子也子者古人)';

  test.each([
    ['學而第一', `疏${NOTE}`],
    ['八佾第三', `音義(佾音/逸)疏${NOTE}`],
    ['隱公', `疏${NOTE}`],
  ])('has the chapter %s before its commentary', (title, rest) => {
    const text = page(columns(CLASSIC), `疏${NOTE}`, `　${title}${rest}`, columns(CLASSIC));
    expect(contents(text)).toEqual([title]);
  });

  test('has it in plain text too', () =>
    expect(contents(`學而第一【疏】正義曰${LOU}\n${TING}`)).toEqual(['學而第一']));

  test('but a memorial keeps its 疏', () =>
    expect(contents(page('　　論新法第二疏(熈寧/三年)', columns(TING)))).toEqual(['論新法第二疏']));

  test('has no title in a short entry of the annals', () => {
    const entries = ['徐人取舒', '葬許穆公', '楚人伐鄭'].flatMap((entry) => [
      ...[LOU, TING, LOU, TING].flatMap((text) => columns(text)),
      entry,
      ...columns(`傳${LOU}`, 1),
      ...[LOU, TING].flatMap((text) => columns(text)),
    ]);
    expect(contents(page('　春秋注疏卷七', entries))).toEqual(['春秋注疏卷七']);
  });
});

describe('a list', () => {
  test('of people has no headings, but each life has one', () => {
    const people = ['王禹偁', '范仲淹', '石介', '蘇舜欽', '梅堯臣'];
    expect(contents(`${LOU}\n${people.join('\n')}\n醉翁亭記\n${TING}`)).toEqual(['醉翁亭記']);
    expect(contents(people.map((name) => `${name}\n${TING}`).join('\n'))).toEqual(people);
  });

  test('in rows is neither headings nor verse', () => {
    const rows = ['虞世南　　　歐陽詢', '褚遂良　　　薛　稷', '顔真卿　　　柳公權', '李　邕'];
    const text = page(
      columns(LOU),
      '　　正書',
      rows.map((row) => `　　　${row}`),
      columns(TING),
    );
    expect(contents(text)).toEqual(['正書']);
    expect(passagesOf(text).some(({ verse }) => verse)).toBe(false);
  });

  test('is not made of a poem under its title and author', () =>
    expect(contents('春夜喜雨　杜甫\n好雨知時節　當春乃發生\n隨風潛入夜　潤物細無聲')).toEqual([
      '春夜喜雨杜甫',
    ]));
});

describe('a paragraph', () => {
  test('may end one cell short, where every other column is filled', () => {
    const [first, second] = [`${LOU.slice(0, 35)}以記之也`, `元和中${TING}`];
    const others = [LOU, TING, LOU, TING, LOU, TING];
    const all = [...others, first, second, ...others];
    expect(read(page(all.flatMap((text) => columns(text))))).toEqual(all);
  });

  test('is not the measure of the column, though short ones be commonest', () => {
    const entries = Array(24).fill(['　　　停雲庵', '在寶印庵東今廢']).flat();
    const long = [LOU, LOU, LOU].flatMap((text) => ['　　　岳陽樓', ...columns(text)]);
    expect(contents(page(entries, long))).toHaveLength(27);
  });

  test('keeps last words that look like the title of a 卷', () => {
    const text = `${LOU.slice(0, 39)}附之卷末`;
    expect(read(page(columns(text), columns(TING)))).toEqual([text, TING]);
  });

  test('of the 考證 hangs, though those of its 卷 do not', () => {
    const body = Array(12)
      .fill([...columns(TING), '六月雨', ...columns(LOU, 1)])
      .flat();
    const notes = Array(7)
      .fill(columns(TING, 0, 1))
      .flat();
    const passages = read(page(body, '　', '　春秋注疏卷七考證', notes));
    expect(passages.slice(-8)).toEqual(['#春秋注疏卷七考證', ...Array(7).fill(TING)]);
  });

  test('runs through each word that its copyist raises', () => {
    const parts = [
      `${LOU.slice(0, 26)}而願`,
      '陛下察之臣所以不敢負',
      '朝廷者以',
      '聖恩之厚而當以',
      '祖宗之法也',
    ];
    expect(
      read(
        page(
          parts.flatMap((part) => columns(part)),
          columns(TING),
        ),
      ),
    ).toEqual([parts.join(''), TING]);
  });

  test('is told by blank lines, in a file that has lost its indents', () => {
    const note = TING + LOU + TING;
    const annotated = `　　${LOU.slice(0, 12)}(${note.replace(/.{38}/g, '$&¶\n')})${LOU.slice(12, 18)}`;
    const text = page(
      '　　文忠集卷一',
      '',
      '　　岳陽樓記',
      '',
      annotated,
      columns(LOU.slice(18)),
      '',
      `　　${TING.slice(0, 17)}`,
      columns(TING.slice(17)),
    );
    expect(read(text)).toEqual(['#文忠集卷一', '#岳陽樓記', LOU, `+${note}`, TING]);
  });
});
