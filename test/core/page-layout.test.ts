// The layout, on drawn pages and without the real networks. The detector's stand-in draws a strip
// along each line, and the recogniser's marks each blot. A character is then known by where its box is.
import { expect, test } from 'vitest';
import { FRAME_WIDTH } from '../../core/scans/networks';
import { charactersOf } from '../../core/scans/page';
import { blankRaster, columnCounts, wholeOf } from '../../core/scans/raster';
import { readPage } from '../../core/scans/read-page';
import { runsIn } from '../../core/scans/series';
import { SQUEEZE } from '../../core/scans/text-map';
import { transcribe } from '../../core/scans/transcript';
import { drawPage, FOLD } from '../support/drawn-pages';

function standIns(page) {
  const step = Math.sqrt((page.width * page.height) / 600_000);
  const down = step / SQUEEZE;
  return {
    characters: ['字'],
    async detect({ width, height }) {
      const map = blankRaster(width, height);
      for (const line of page.lines) {
        const [first, last] = [line[0], line.at(-1)];
        const [top, bottom] = [first.y - 0.3 * first.height, last.y + 0.3 * last.height];
        for (let y = Math.round(top / down); y < bottom / down; y++) {
          const x = first.x + ((last.x - first.x) * (y * down - first.y)) / (last.y - first.y || 1);
          const [from, to] = [-0.22, 0.22].map((side) =>
            Math.min(Math.max((x + side * first.width) / step, 0), width),
          );
          map.values.fill(255, y * width + from, y * width + to);
        }
      }
      return map;
    },
    async recognise(line) {
      const frames = new Float32Array((3 * line.width) / FRAME_WIDTH).map(
        (_, at) => +(at % 3 === 0),
      );
      const ink = columnCounts(line, wholeOf(line));
      const blots = [];
      for (const run of runsIn({ from: 0, to: line.width }, (x) => ink[x] > 0))
        if (blots.length > 0 && run.to - blots.at(-1).from < 42) blots.at(-1).to = run.to;
        else blots.push({ ...run });
      for (const { from, to } of blots)
        frames.set([0, 1], 3 * Math.floor((from + to) / 2 / FRAME_WIDTH));
      return frames;
    },
  };
}

/** The transcript's lines, and the text of each column that was set aside. */
async function read(page, picture = page) {
  const found = await readPage(picture, 1, standIns(page));
  const columns = found.halves.flatMap((half) => half.columns);
  for (const character of columns.flatMap(charactersOf)) {
    const [left, top, right, bottom] = character.box;
    const inside = page.lines
      .flat()
      .filter(({ x, y }) => x > left && x < right && y > top && y < bottom);
    character.text = inside.map((cell) => cell.character).join('') || '?';
  }
  const aside = columns.filter((column) => column.aside);
  return {
    lines: transcribe([found])
      .text.split('\n')
      .slice(1, -1)
      .map((line) => line.slice(0, -1)),
    aside: aside.map((column) => [
      column.aside,
      charactersOf(column)
        .map(({ text }) => text)
        .join(''),
    ]),
    trouble: found.trouble,
  };
}

const FIRST = [
  '\u3000學而第壹',
  '子曰學而時習之不亦說乎有',
  '朋自遠方來(馬曰子者男/子之通稱)不亦',
  '(同門曰朋學業稍成能招朋友/有同門之朋從遠方而來與己)',
  '(講習/)樂乎\u3000\u3000人不知而不慍',
  '',
  '\u3000\u3000有子曰其為人也孝弟而',
];
const SECOND = [
  '好犯上者鮮矣不好犯上而好',
  '作亂者未之有也(鮮少也上謂/凡在己上者)',
  '君子務本本立而道生孝弟也',
  '者其為仁之本與',
  '\u3000\u3000子曰巧言令色鮮矣仁',
  '曾子曰吾日省吾身為人謀而',
  '不忠乎與朋友交而不信乎傳',
];

test.each([
  ['ruled', {}],
  ['skewed', { skew: 2.5 }],
  ['framed but not ruled', { ruled: false, framed: true, skew: -1 }],
  ['closely set', { pitch: 52 }],
])('a half-leaf that is %s gives its columns, notes and indents', async (_, layout) => {
  const { lines, aside, trouble } = await read(
    await drawPage({ columns: [...FIRST, FOLD], ...layout }),
  );
  expect(lines).toEqual(['<pb:1>', ...FIRST]);
  expect(aside.map(([kind]) => kind)).toEqual(['fold']);
  expect(trouble).toBeUndefined();
});

test('a page with no frame, in colour, keeps its text and loses its seal and its show-through', async () => {
  const page = await drawPage({ columns: SECOND, ruled: false });
  const { width, height, pixels } = page;
  const coloured = new Uint8Array(3 * pixels.length);
  pixels.forEach((shade, at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    const behind = pixels[y * width + width - 1 - x];
    const light =
      (0.2 + (0.8 * shade) / 255) * (0.85 + (0.15 * behind) / 255) * (1 - (0.25 * x) / width);
    const isSeal = Math.abs(x - 0.5 * width) < 50 && Math.abs(y - 0.75 * height) < 50;
    coloured.set(
      (isSeal ? [215, 50, 40] : [215, 190, 150]).map((part) => part * light),
      3 * at,
    );
  });
  const { lines, aside } = await read(page, { width, height, channels: 3, pixels: coloured });
  expect({ lines, aside }).toEqual({ lines: ['<pb:1>', ...SECOND], aside: [] });
});

test('a scanner’s black bed is not taken for the frame, beyond the 版心 either', async () => {
  const page = await drawPage({ columns: [...FIRST, FOLD] });
  const [bed, width] = [60, page.width + 120];
  const pixels = new Uint8Array(width * page.height);
  for (let y = 0; y < page.height; y++)
    pixels.set(page.pixels.subarray(y * page.width, (y + 1) * page.width), y * width + bed);
  const moved = page.lines.map((line) => line.map((cell) => ({ ...cell, x: cell.x + bed })));
  const { lines } = await read({ ...page, width, pixels, lines: moved });
  expect(lines).toEqual(['<pb:1>', ...FIRST]);
});

test('a reprint’s sheet is four pages, whose 版心 and margin are set aside with their words', async () => {
  const tiers = [
    [...FIRST, FOLD, ...SECOND],
    [...SECOND, FOLD, ...FIRST],
  ];
  const { lines, aside } = await read(await drawPage({ tiers, above: '眉批', skew: 0.7 }));
  expect(lines).toEqual([
    '<pb:1a>',
    ...FIRST,
    '<pb:1b>',
    ...SECOND,
    '<pb:1c>',
    ...SECOND,
    '<pb:1d>',
    ...FIRST,
  ]);
  expect(aside).toEqual([
    ['fold', expect.stringMatching(/^論語/)],
    ['fold', expect.stringMatching(/^論語/)],
    ['margin', '眉批'],
  ]);
});

test('a contents page has no 版心 in its middle, though its columns end in numbers', async () => {
  const columns = Array.from(
    { length: 15 },
    () => '\u3000學而\u3000\u3000\u3000\u3000\u3000\u3000第十',
  );
  const page = await drawPage({ columns });
  const found = await readPage(page, 1, { ...standIns(page), characters: ['十'] });
  expect(found.halves.map((half) => half.columns.filter(({ aside }) => !aside).length)).toEqual([
    15,
  ]);
});

test('a table and a picture are said to be so, and a blank page is no trouble', async () => {
  const row = Array.from({ length: 6 }, () => '甲子年');
  const table = await read(await drawPage({ tiers: [row, row, row, row], rows: 3 }));
  expect(table.trouble).toBe('table');
  expect(table.lines.join('').match(/甲子年/g)).toHaveLength(24);

  const blank = {
    width: 600,
    height: 800,
    channels: 1,
    pixels: new Uint8Array(480_000).fill(240),
    lines: [],
  };
  expect(await read(blank)).toEqual({ lines: ['<pb:1>'], aside: [], trouble: undefined });
  const rings = blank.pixels.map((shade, at) =>
    Math.hypot((at % 600) - 300, at / 600 - 400) % 30 < 4 ? 0 : shade,
  );
  expect((await read({ ...blank, pixels: rings })).trouble).toBe('picture');
});
