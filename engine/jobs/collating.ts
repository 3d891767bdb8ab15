// Finds where a book's witnesses differ from its base text.
import { entryAt, lociOf, type Collated, type Entry } from '../../core/editions/apparatus';
import { baseText, collate } from '../../core/editions/collate';
import type { Cover } from '../../core/editions/covers';
import type { Editorial } from '../../core/editions/editorial';
import type { Text } from '../../core/editions/text';
import { doubtsIn } from '../../core/scans/transcript';
import { addressBefore, addressOf, type Address, type Stretch } from '../../core/text/address';
import { passagesOf } from '../../core/text/blocks';
import { Fold } from '../../core/text/folding';
import { languageOf } from '../../core/text/script';
import { readBook, type SourceFile } from '../../formats/source';
import { Document } from '../document/document';
import type { Database } from '../library/database';
import { WitnessStore } from '../library/witnesses';
import { collateWitness } from '../pipelines/collate';

export interface CollationOrder extends Pick<Editorial, 'witnesses' | 'pairs'> {
  /** Whether to list the places that differ only in form. */
  readonly forms: boolean;
  /** The files of the last witness, if it is yet to be added. It is refused if it is no edition of the book. */
  readonly added?: readonly SourceFile[];
}

export type PlacedEntry = Entry & Stretch<Address>;

export interface PlacedEntries {
  /** In the order in which a key meets them. */
  readonly entries: readonly PlacedEntry[];
  /** For each witness, by its siglum. */
  readonly counts: ReadonlyMap<
    string,
    { variants: number; forms: number; covers?: readonly Cover[] }
  >;
}

export const inOrder = (a: Stretch, b: Stretch): number => a.from - b.from || a.to - b.to;

function addressesOf(base: Text, entry: Entry): Stretch<Address> {
  const isHead =
    entry.start === entry.end && entry.readings.every(({ stands }) => stands === 'head');
  const [first, last] = isHead
    ? [base.before(entry.start), base.before(entry.start)]
    : base.edgesOf(entry);
  const to = addressOf(base.book[last.passage]!, last.gap);
  return {
    from: entry.start < entry.end ? addressBefore(base.book[first.passage]!, first.gap) : to,
    to,
  };
}

export function apparatusOf(db: Database, id: number, order: CollationOrder): PlacedEntries {
  const { state, record } = db.transaction(() => new Document(db, id))();
  const blocks = state.blocks.map(({ layout }) => layout.base());
  const base = baseText(passagesOf(blocks), new Fold(order.pairs));
  const witnesses = order.witnesses.map(({ siglum, name, fingerprint }, nth): Collated => {
    const added = nth === order.witnesses.length - 1 ? order.added : undefined;
    const files = added ?? new WitnessStore(db, id).files(fingerprint);
    const { passages } = readBook(files, { orAsPlainText: !added });
    const doubts = doubtsIn(files[0]!.source);
    return {
      siglum,
      ...(added
        ? collateWitness(record.title, base, { name, passages }, doubts)
        : collate(base, passages, doubts)),
    };
  });
  const simplified = languageOf(base.book) === 'zh-Hans';
  const entries = lociOf(witnesses)
    .filter(({ form }) => order.forms || !form)
    .map((locus) => entryAt(base, witnesses, locus))
    .map((entry) => ({ ...entry, simplified, ...addressesOf(base, entry) }));
  const counts = witnesses.map(({ siglum, variants, covers }) => {
    const forms = variants.filter(({ kind }) => kind === 'form').length;
    return [
      siglum,
      { variants: variants.length - forms, forms, ...(covers && { covers }) },
    ] as const;
  });
  return { entries: entries.sort(inOrder), counts: new Map(counts) };
}
