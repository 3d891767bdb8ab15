// What `judou collate` writes.
import { VARIANT_KINDS } from '../../core/spans/annotated';
import {
  annotationOf,
  entryAt,
  lociOf,
  type Collated,
  type Entry,
} from '../../core/editions/apparatus';
import { listed } from '../../core/editions/covers';
import { draftKept } from '../../core/editions/draft';
import type { Text } from '../../core/editions/text';
import { type Flag } from '../../core/editions/variant';
import { freshProof, type Proof } from '../../core/marks/proof';
import { FULL_STYLE } from '../../core/marks/style';
import { BY_SCHOLAR } from '../../core/spans/span';
import { addressOf } from '../../core/text/address';
import { byParagraph } from '../../core/text/book';
import type { SourceFile } from '../source';
import { row, small, TABLE_END, tableHead } from './table-page';
import { writeTei } from './tei';
import { escapeXml, languageOf, PLAIN_LAYOUT, type Writer } from './writer';

export interface Apparatus {
  readonly title: string;
  readonly base: Text;
  readonly files: readonly SourceFile[];
  readonly witnesses: readonly (Collated & { readonly name: string })[];
  /** Whether to list the places that differ only in form. */
  readonly forms: boolean;
}

const CONTEXT = 5;

const FLAGS: Record<Flag, string> = {
  taboo: '避諱',
  'look-alike': '形近',
  related: '或通',
  guessed: '疑異體',
  moved: '錯簡',
  recognised: '機器辨識',
  doubtful: '辨識存疑',
};

export function* entriesOf({ base, witnesses, forms }: Apparatus): Generator<Entry> {
  const simplified = languageOf(base.book) === 'zh-Hans';
  for (const locus of lociOf(witnesses))
    if (forms || !locus.form) yield { ...entryAt(base, witnesses, locus), simplified };
}

const contextOf = (base: Text, { start, end }: Entry): [before: string, after: string] => [
  base.unitsIn(Math.max(start - CONTEXT, 0), start).join(''),
  base.unitsIn(end, end + CONTEXT).join(''),
];

const whereIs = (base: Text, { page, start }: Entry): string =>
  page ?? `¶${base.passages[Math.min(start, base.length - 1)]}`;

const remarksOn = ({ note, flags }: Entry): string =>
  [...(note ? ['注'] : []), ...flags.map((flag) => FLAGS[flag])].join(' ');

function summaryOf({ siglum, variants, covers }: Collated, forms: boolean): string {
  const counts = VARIANT_KINDS.map((kind) => {
    const count = variants.filter((variant) => variant.kind === kind).length;
    return `${count} ${kind}${count === 1 ? '' : 's'}`;
  });
  return `${siglum}: ${counts.join(', ')}${forms ? '' : ' (not listed)'}${covers ? `; covers only ${listed(covers)}` : ''}`;
}

export function* collationAsText(apparatus: Apparatus): Generator<string> {
  const { base, witnesses, forms } = apparatus;
  for (const entry of entriesOf(apparatus)) {
    const [before, after] = contextOf(base, entry);
    const lemma = entry.long ? '……' : entry.base;
    const cells = [
      whereIs(base, entry),
      `${before}[${lemma}]${after}`,
      draftKept(entry, entry.readings),
      remarksOn(entry),
    ];
    yield `${cells.join('\t').trimEnd()}\n`;
  }
  for (const witness of witnesses) yield `${summaryOf(witness, forms)}\n`;
}

/** Offsets count code points, of which a unit may have several. Forms are always listed. */
export function* collationAsJson({ base, witnesses }: Apparatus): Generator<string> {
  const offsets = base.offsets();
  let separator = '';
  yield '{"variants":[';
  for (const { siglum, variants } of witnesses)
    for (const { start, end, flags, note, page, base: words, reading, kind } of variants) {
      const basePage = base.pageAt(Math.min(start, base.length - 1));
      yield (
        separator +
        JSON.stringify({
          witness: siglum,
          start: offsets[start],
          end: offsets[end],
          ...{ base: words, reading, kind },
          ...(flags.length > 0 && { flags }),
          ...(note && { note }),
          ...(basePage && { page: basePage }),
          ...(page && { witnessPage: page }),
        })
      );
      separator = ',';
    }
  const covers = witnesses.flatMap(({ siglum, covers = [] }) =>
    covers.map(({ start, end }) => ({ witness: siglum, start: offsets[start], end: offsets[end] })),
  );
  yield `]${covers.length > 0 ? `,"covers":${JSON.stringify(covers)}` : ''}}\n`;
}

/** The base as it is printed, with each variant as a remark on its first and last passages. */
export function collationAsTei(apparatus: Apparatus): ReturnType<Writer> {
  const { base, witnesses } = apparatus;
  const proofs = base.book.map((passage, index) => ({
    ...freshProof(index, passage),
    remarks: [] as Proof['remarks'][number][],
  }));
  for (const entry of entriesOf(apparatus)) {
    const [first, last] = base.edgesOf(entry);
    const remark = { kind: 'variant', ...annotationOf(entry, '') } as const;
    const stored = {
      ...remark,
      ...BY_SCHOLAR,
      from: addressOf(base.book[first.passage]!, first.gap),
      to: addressOf(base.book[last.passage]!, last.gap),
    };
    const isWhole = first.passage === last.passage;
    const to = base.book[first.passage]!.units.length;
    if (!isWhole)
      proofs[first.passage]!.remarks.push({
        ...remark,
        stored,
        from: first.gap,
        to,
        unfinished: true,
      });
    proofs[last.passage]!.remarks.push({
      ...remark,
      stored,
      from: isWhole ? first.gap : 0,
      to: last.gap,
    });
  }
  return writeTei({
    ...apparatus,
    book: { title: null, passages: base.book },
    paragraphs: byParagraph(base.book, proofs),
    witnesses: witnesses.map(({ siglum, name, covers }) => ({
      siglum,
      name: covers ? `${name} 存${listed(covers)}` : name,
    })),
    style: FULL_STYLE,
    layout: PLAIN_LAYOUT,
  });
}

export function* collationAsHtml(apparatus: Apparatus): Generator<string> {
  const { title, base, witnesses, forms } = apparatus;
  yield tableHead({
    title,
    language: languageOf(base.book),
    summaries: witnesses.map((witness) => summaryOf(witness, forms)),
    columns: ['葉', '底本', ...witnesses.map(({ siglum }) => siglum), '校勘記'],
  });
  for (const entry of entriesOf(apparatus)) {
    const [before, after] = contextOf(base, entry).map(escapeXml);
    const differing = new Set(entry.readings.flatMap(({ sigla }) => sigla));
    yield row('td', [
      escapeXml(whereIs(base, entry)),
      `${before}<b>${escapeXml(entry.base) || '‸'}</b>${after}`,
      ...witnesses.map(({ siglum }) => {
        const testimony = entry.witnesses.find((one) => one.siglum === siglum);
        if (!testimony) return '';
        const { reading, page } = testimony;
        if (reading === null) return small('闕');
        const shown = escapeXml(reading) || '∅';
        return (differing.has(siglum) ? `<b>${shown}</b>` : shown) + small(page);
      }),
      escapeXml(draftKept(entry, entry.readings)) + small(remarksOn(entry)),
    ]);
  }
  yield TABLE_END;
}
