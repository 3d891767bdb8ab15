// Headings, paragraphs, verse and commentary, from layout to the marks that follow from them.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { followForm } from '../../core/decode/form';
import { suggest } from '../../core/decode/suggest';
import { givensOf } from '../../core/marks/givens';
import { freshProof, LABELS } from '../../core/marks/proof';
import { paragraphStarts } from '../../core/structure/paragraph-starts';
import { tei } from '../support/documents';
import { bare, outline, passagesOf, shown, suggested } from '../support/notation';

const LOU =
  '慶曆四年春滕子京謫守巴陵郡越明年政通人和百廢具興乃重修岳陽樓增其舊制刻唐賢今人詩賦於其上屬予作文以記之';
const TING =
  '環滁皆山也其西南諸峰林壑尤美望之蔚然而深秀者琅琊也山行六七里漸聞水聲潺潺而瀉出於兩峰之間者釀泉也峰回路轉有亭翼然臨於泉上者醉翁亭也';
const CI =
  '一曲新詞酒一杯。去年天氣舊亭臺。夕陽西下幾時回。無可奈何花落去，似曾相識燕歸來。小園香徑獨徘徊。';

/** Woodblock columns of 18 cells. */
const columns = (text, indent = 0) =>
  text.replace(new RegExp(`.{1,${18 - indent}}`, 'g'), `${'　'.repeat(indent)}$&¶\n`);
const read = (text, name?, options?) => outline(passagesOf(text, name, options));

/** The marks of each passage, where the network gives every gap this chance of a ，. */
function marksOf(text, { name = 'a.txt', chance = 0.2, existing = 'keep' } = {}) {
  return passagesOf(text, name).map((passage) => {
    const givens = givensOf(passage, new Map(), existing);
    const row = [1 - chance, 0.6 * chance, 0.4 * chance];
    const stops = Float32Array.from(
      { length: givens.length * LABELS },
      (_, at) => row[at % LABELS] ?? 0,
    );
    const scores = { stops, pairs: new Float32Array(givens.length * 10) };
    followForm(scores, passage, givens, { first: true, last: true });
    return shown(freshProof(0, passage, suggest('test', givens, scores, { noStopBelow: 0.5 })));
  });
}

describe('headings', () => {
  test('the outline nests, and a byline has no level', () => {
    const book = `文忠集卷三十九\n宋　歐陽修　撰\n雜記類\n醉翁亭記\n${TING}\n岳陽樓記\n${LOU}\n文忠集卷四十\n豐樂亭記\n${TING}`;
    expect(passagesOf(book).map(({ kind, level }) => (kind === 'heading' ? level : '文'))).toEqual([
      1,
      null,
      2,
      3,
      '文',
      3,
      '文',
      1,
      2,
      '文',
    ]);
  });

  test('in a catalogue the flush lines are titles, though an entry be short or fill its column', () => {
    const entries = [
      ['范文正集二十卷', LOU],
      ['六一居士集五十卷', '廬陵歐陽修永叔撰'],
      ['本朝名臣奏議十卷', TING.slice(0, 34)],
      ['臨川集一百卷', TING],
    ];
    const text = entries.map(([title, entry]) => columns(title) + columns(entry, 1)).join('');
    expect(read(text)).toEqual(entries.flatMap(([title, entry]) => [`#${title}`, entry]));
  });

  test('short sentences, one to a line, are no headings', () =>
    expect(
      read('三人行必有我師焉\n溫故而知新可以為師矣\n朝聞道夕死可矣\n德不孤必有鄰').join(),
    ).not.toContain('#'));

  test('a guess says how certain it is, and markup needs no guess', () => {
    expect(passagesOf(`山中有客\n${TING}`)[0].certainty).toBeLessThan(1);
    expect(passagesOf(`<h1>山中有客</h1><p>${TING}`, 'a.html')[0].certainty).toBeUndefined();
  });
});

describe('paragraphs', () => {
  const text = LOU + TING;
  const ragged = [19, 22, 18, 21, 20, 30].map((size, at, all) =>
    text.substr(
      all.slice(0, at).reduce((a, b) => a + b, 0),
      size,
    ),
  );

  test.each([
    [
      'an empty column after a page break',
      columns(text).replace(/(.*\n){2}/, '$&<pb:KR_1-1b>¶\n¶\n'),
    ],
    ['blank lines between lines of OCR', text.replace(/.{21}/g, '$&\n\n')],
    ['ragged lines of OCR', ragged.join('\n')],
    ['line heads', text.replace(/.{1,17}/g, (line, at) => `T01n0001_p0001a0${at / 17}║${line}\n`)],
  ])('%s: the text runs on', (_, source) => expect(read(source)).toEqual([text]));

  test('in double-spaced text, a wider space still ends a paragraph', () => {
    const spaced = (some) => some.replace(/.{16}/g, '$&\n\n');
    const [first, second] = [LOU.slice(0, 48), TING];
    expect(read(`${spaced(first)}\n\n${spaced(second)}`, 'a.txt', { lines: 'wrapped' })).toEqual([
      first,
      second,
    ]);
  });

  test('a paragraph ends with a full stop', () => expect(marksOf(LOU)).toEqual([`${LOU}。`]));

  test('so does a long note, and a short one need not', () =>
    expect(marksOf(`關雎（${LOU}）在河（興也如此）之洲`).slice(1)).toEqual([
      `${LOU}。`,
      '興也如此',
    ]));

  test('a long text is offered its divisions, at sentence ends', () => {
    const entry = '太祖建隆元年，詔天下舉人。其後遂為定制，至今不改，識者以為得體云。';
    const filler = '於是上下相安，而民不知其所以然，故曰無為而治也。';
    const long = (entry + filler + filler).repeat(9);
    const size = bare(long).length / 9;
    const starts = paragraphStarts(suggested(long));
    expect(starts.length).toBeGreaterThan(4);
    expect(starts.filter((gap) => gap % size !== 0)).toEqual([]);
    expect(paragraphStarts(suggested(entry + filler + entry))).toEqual([]);
  });
});

describe('verse', () => {
  const POEM = '白日依山盡，黃河入海流。欲窮千里目，更上一層樓。';

  test('a 詞 follows its tune, which 又 carries on and another title ends', () => {
    const text = `浣溪沙　春恨\n${bare(CI)}\n又\n${bare(CI)}\n岳陽樓記\n${LOU.slice(0, 42)}`;
    expect(marksOf(text)).toEqual([
      '浣溪沙春恨',
      CI,
      '又',
      CI,
      '岳陽樓記',
      `${LOU.slice(0, 42)}。`,
    ]);
  });

  test('過片 is kept, and a stanza may stand alone', () => {
    const [upper, lower] = [bare(CI).slice(0, 21), bare(CI).slice(21)];
    expect(passagesOf(`浣溪纱\n${upper}　${lower}`)[1].gaps.get(21)).toMatchObject({
      pause: 'stanza',
      between: '　',
    });
    expect(passagesOf(`浣溪沙\n${upper}\n${lower}`).map(({ tune }) => tune)).toEqual([
      undefined,
      '浣溪沙',
      '浣溪沙',
    ]);
  });

  test.each([
    ['spaces', 'a.txt', POEM.replace(/[，。]/g, '　')],
    [
      'line ends, among spaced characters',
      'a.txt',
      POEM.replace(/(?<![，。])(?=[^，。])(?!^)/g, ' ').replace(/[，。]/g, '\n'),
    ],
    [
      'wider spaces, among spaced characters',
      'a.txt',
      [...POEM.replace(/[，。]/g, '　')].join(' '),
    ],
    ['line ends', 'a.txt', POEM.replace(/[，。]/g, '\n')],
    [
      '<l> and <caesura>',
      'a.xml',
      tei(
        `<lg><l>${POEM.replaceAll('，', '<caesura/>').replace('。', '</l><l>').replace('。', '')}</l></lg>`,
      ),
    ],
    ['<br>', 'a.html', `<p>${POEM.replace(/[，。]/g, '<br>')}`],
  ])('%s end its lines', (_, name, source) => {
    expect(marksOf(source, { name }).join('')).toBe(POEM);
    expect(passagesOf(source, name).every(({ verse }) => verse)).toBe(true);
  });

  test('nor is a paragraph of the sample, though it is as long as a 律詩', () =>
    expect(
      passagesOf(readFileSync('test/fixtures/桃花源記.txt')).filter(({ verse }) => verse),
    ).toEqual([]));

  test.each([' ', '　'])('lines of seven with %j between their characters stay lines', (space) => {
    const lines = ['朝辭白帝彩雲間，', '千里江陵一日還。', '兩岸猿聲啼不住，', '輕舟已過萬重山。'];
    const text = lines.map((line) => [...bare(line)].join(space)).join('\n');
    expect(marksOf(text).map((line) => line.replaceAll(space, ''))).toEqual(lines);
  });

  test('prose is not verse', () => expect(passagesOf(TING.slice(0, 40))[0].verse).toBe(false));
});

describe('commentary and what is given', () => {
  test.each([
    ['關雎（興也○雎鳩水鳥）', '興也。○雎鳩水鳥'],
    ['關雎（凡二○八字）', '凡二○八字'],
    ['關雎（此傳文也疏正義曰是也）', '此傳文也。疏正義曰是也'],
  ])('%s', (text, note) => expect(marksOf(text)[1]).toBe(note));

  test('no opener goes before a label', () => {
    const passage = passagesOf('春王正月注隱公之始年疏（釋曰何休云）\n'.repeat(3))[1];
    const pairs = new Float32Array(70).fill(1);
    const scores = { stops: new Float32Array(7 * LABELS), pairs };
    followForm(scores, passage, givensOf(passage, new Map(), 'keep'), { first: true, last: true });
    expect([...pairs.subarray(0, 4)]).toEqual([0, 1, 0, 1]);
    expect([...pairs.subarray(10, 14)], 'nor a quote straight after 注').toEqual([0, 1, 1, 1]);
  });

  test('each layer of a 注疏 edition ends with a stop, but for a label before its note', () => {
    const line = '春王正月注隱公之始年音義（正音征）疏（釋曰何休云）\n';
    expect(marksOf(line.repeat(2)).slice(0, 3)).toEqual(['春王正月。', '注隱公之始年。', '音義']);
    expect(marksOf('鄭氏注周禮')).toEqual(['鄭氏注周禮']);
  });

  test('glosses are set alike, however sure the network is of stops', () =>
    expect(
      marksOf('窈（音杳）窕（徒了反）淑（叶蒲北切）女（上聲下同）', { chance: 0.9 }).slice(1),
    ).toEqual(['音杳', '徒了反', '叶蒲北切', '上聲，下同']));

  test.each([
    ['讀《赤壁賦》', '讀，《赤壁賦》。'],
    ['He said "the 道 is" and left', 'He said “the 道 is” and left'],
    ['これは日本語の文章であって漢文ではない', 'これは日本語の文章であって漢文ではない'],
  ])('no stop is added within %s', (text, expected) =>
    expect(marksOf(text, { chance: 0.9 })[0].replaceAll(' ', '')).toBe(
      expected.replaceAll(' ', ''),
    ),
  );

  test("an upgraded stop keeps its side of the source's quote", () =>
    expect(marksOf('「善哉！」乃「止」。', { existing: 'upgrade' })).toEqual([
      '「善哉，」乃「止」。',
    ]));
});
