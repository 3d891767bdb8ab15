// A book with something of everything that a Word export prints, and the ways to export it.
import fc from 'fast-check';
import { MARK_SETS, QUOTE_STYLES } from '../../core/marks/style';
import { zip } from '../../formats/zip';
import { unzipped } from './documents';
import { startEngine } from './engine';

const TEXT = `# 江行集卷一

客乘丹夜渡，風雨大至，（風疾也。見《爾雅·釋天》。）日暮乃止。舟人曰：「明旦登山，可望吳郡。」

陸機讀《論語》《孝經》，後得&KR0751;&KR0160;𠀋三字（⿰木丁）〔也〕，歎曰：“此《周易》所謂‘乾乾’者。”

# 江行集卷二（并序）

子曰學而時習之不亦說乎有朋自遠方來不亦樂乎（馬融曰子者男子之通稱謂孔子也）人不知而不慍不亦君子乎

白日依山盡，黃河入流。欲窮千里目，更上上一層樓。

見江水陰陰然，遂歸於家[1]，得 Lao-tzu 3.14 一卷。
`;

export async function startEdition() {
  const engine = await startEngine();
  const { open, run, over, after, emend, api } = engine;
  const id = await open(TEXT, '江行集.md');
  const remark = (words, made) => run({ type: 'remark', ...over(words), remark: made });
  await emend('丹', '舟', '「舟」原作「丹」，據宋本改。');
  await run({
    ...{ type: 'remark', from: after('黃河入'), to: after('黃河入') },
    remark: { kind: 'emendation', reading: '海', collation: '「海」字原脫，據宋本補。' },
  });
  await run({
    ...{ type: 'remark', from: after('更上'), to: after('更上上') },
    remark: { kind: 'emendation', reading: '', collation: '' },
  });
  await remark('暮', { kind: 'variant', collation: '「暮」，宋本作「晚」。' });
  await remark('吳郡', { kind: 'underline', line: 'name' });
  await remark('陸機', { kind: 'underline', line: 'name' });
  await remark('夜渡', { kind: 'comment', text: '問老師\n再查', query: true });
  await run({ type: 'layer', from: after('見江水'), to: after('見江水'), layer: '注' });
  const word = async ({ style = {}, layout = {}, suggestions = true, range = undefined } = {}) =>
    (
      await api.exportText(
        ...[id, 'docx', { marks: 'all', quotes: 'corner', ...style }],
        ...[{ vertical: false, collation: 'footnotes', ...layout }, suggestions, range],
      )
    ).bytes;
  return { ...engine, id, remark, word };
}

const flags = (...names) => Object.fromEntries(names.map((name) => [name, fc.boolean()]));

export const exportOptions = fc.record({
  suggestions: fc.boolean(),
  style: fc.record({
    marks: fc.constantFrom('all', ...MARK_SETS),
    quotes: fc.constantFrom(...QUOTE_STYLES),
    throughout: fc.boolean(),
  }),
  layout: fc.record({
    ...flags('vertical', 'leaves', 'simplified', 'names', 'titleLines', 'comments', 'nameIndex'),
    collation: fc.constantFrom('footnotes', 'endnotes'),
    commentary: fc.constantFrom('inline', 'after'),
    emendations: fc.constantFrom('shown', 'made'),
  }),
});

/** The document with one of its parts rewritten. */
export function rewritten(bytes, change: (xml: string) => string, part = 'word/document.xml') {
  const parts = unzipped(bytes);
  return zip({ ...parts, [part]: Buffer.from(change(String(parts[part]))) });
}

/** As an earlier release wrote it. */
export const withoutRecord = (bytes) =>
  zip(
    Object.fromEntries(
      Object.entries(unzipped(bytes)).filter(([path]) => !path.startsWith('customXml')),
    ),
  );

/**
 * Each change is `before[old|new]after`, within one run of the text. It is tracked if a name follows an @.
 */
export const retyped = (bytes, ...changes: string[]) =>
  rewritten(bytes, (xml) =>
    changes.reduce((text, change) => {
      const [, before, old, typed, after, name] = /^(.*)\[(.*)\|(.*)\]([^@]*)@?(.*)$/.exec(change)!;
      const at = text.lastIndexOf(before + old + after) + before.length;
      if (at < before.length) throw new Error(`no run has ${change}`);
      const opening = text.slice(text.lastIndexOf('<w:r>', at), text.lastIndexOf('>', at) + 1);
      const tracked = (tag, words) =>
        words && `<w:${tag} w:author="${name}">${opening}${words}</w:t></w:r></w:${tag}>`;
      const made = name
        ? `</w:t></w:r>${tracked('del', old)}${tracked('ins', typed)}${opening}`
        : typed;
      return text.slice(0, at) + made + text.slice(at + old.length);
    }, xml),
  );
