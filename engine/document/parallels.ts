// An open book's parallels by address, as a window shows them and as its keys name them.
import type { Subject } from '../../core/editions/draft';
import type { BookState } from '../../core/edits/book-state';
import { segmentsBetween, type SegmentRef } from '../../core/edits/runs';
import { isVerdict, type Ruling } from '../../core/edits/settling';
import { mayTake, transferInto } from '../../core/edits/transfer-into';
import { citationOf } from '../../core/references/quoting';
import { decisionsFrom } from '../../core/references/taking';
import type { Reading } from '../../core/spans/annotated';
import type { Anchored } from '../../core/spans/span';
import type { Chunk } from '../../core/structure/chunks';
import { addressOf, anchorsIn, type Address, type Stretch } from '../../core/text/address';
import { LONGEST_SIGLUM, type BookSettings } from '../../rpc/schemas';
import { inOrder } from '../jobs/collating';
import type { Progress } from '../progress';
import type { FoundParallel } from '../references/lookups';
import type { OpenBook } from './open-book';

/** Where the source has other words than the book. */
export interface Difference extends Stretch<Address>, Subject {
  readonly reading: Reading;
  /** Words that it supplies stand after the marks of their gap. */
  readonly late: boolean;
  /** Of the quotation's units, the first that it is about and the one after the last. */
  readonly within: Stretch;
  /** What the scholar has recorded of this very reading. */
  readonly verdict: (Ruling & Anchored) | null;
}

export interface ShownParallel extends Stretch<Address> {
  readonly citation: string;
  readonly units: readonly string[];
  /** The source's words, with its marks. */
  readonly text: string;
  readonly others: readonly string[];
  /** The work whose marks it would take. */
  readonly lender: string | null;
  readonly differences: readonly Difference[];
}

export interface PlacedParallel extends Stretch<Address> {
  readonly segment: SegmentRef;
  readonly found: FoundParallel;
}

const passageOf = ({ block, cut }: SegmentRef) => block.passages[cut.passage]!;

export async function parallelsOf(book: OpenBook, chunk: Chunk): Promise<PlacedParallel[]> {
  const segments = segmentsBetween(book.document.state, book.views.stretchOf(chunk));
  const all = await book.evidence.parallelsIn(segments);
  return segments
    .flatMap((segment, nth) =>
      all[nth]!.map((found) => {
        const [from, to] = [found.from + segment.cut.from, found.to + segment.cut.from];
        return { segment, found, ...anchorsIn(passageOf(segment), { from, to }) };
      }),
    )
    .sort(inOrder);
}

/** The parallel over just this stretch, or else the shortest that holds its end. */
export async function parallelAt(book: OpenBook, near: Stretch<Address>) {
  const { proof, gap = 0 } = book.document.state.locate(near.to) ?? {};
  if (!proof) return undefined;
  const first = proof.passage.ids[0];
  const chunks = book.views.over({ from: near.from, to: (near.to + 1) as Address });
  const all = (await Promise.all(chunks.map((chunk) => parallelsOf(book, chunk)))).flat();
  const holds = ({ segment, found }: PlacedParallel): boolean =>
    passageOf(segment).ids[0] === first &&
    found.from <= gap - segment.cut.from &&
    gap - segment.cut.from <= found.to;
  const sizeOf = ({ found }: PlacedParallel): number => found.to - found.from;
  return (
    all.find((one) => inOrder(one, near) === 0) ??
    all.filter(holds).sort((a, b) => sizeOf(a) - sizeOf(b))[0]
  );
}

/** The nearest parallel beyond a stretch, round the book and back. */
export async function parallelBeyond(
  book: OpenBook,
  near: Stretch<Address>,
  step: 1 | -1,
  progress: Progress,
): Promise<PlacedParallel | undefined> {
  const { chunks } = book.views;
  const start = chunks.indexOf(book.views.chunkAt(near.from));
  for (let nth = 0; book.evidence.exists && nth <= chunks.length; nth++) {
    const all = await parallelsOf(book, chunks.at((start + step * nth) % chunks.length)!);
    const beyond = nth > 0 ? all : all.filter((one) => step * inOrder(one, near) > 0);
    if (beyond.length > 0) return beyond.at(step > 0 ? 0 : -1);
    await progress(nth / chunks.length);
  }
  return undefined;
}

export function shown(state: BookState, { segment, found, ...place }: PlacedParallel) {
  const passage = passageOf(segment);
  const { units } = passage;
  const offset = segment.cut.from;
  const citation = citationOf(found);
  const siglum =
    citation.length > LONGEST_SIGLUM ? `《${found.work.slice(0, LONGEST_SIGLUM - 2)}》` : citation;
  const differences = found.variants.map(({ start, end, base, reading, kind }): Difference => {
    const [from, to] = [start + offset, end + offset];
    const gap = addressOf(passage, from);
    const stretch = from < to ? anchorsIn(passage, { from, to }) : { from: gap, to: gap };
    const verdict = state.spans
      .touching(stretch)
      .filter(isVerdict)
      .filter((span) => span.state === 'confirmed' && inOrder(span, stretch) === 0)
      .find((span) => span.readings?.some(({ text }) => text === reading));
    return {
      ...{ ...stretch, base, before: units[from - 1] ?? '', after: units[to] ?? '' },
      reading: { text: reading, kind, sigla: [siglum] },
      late: from === to && found.late.includes(start),
      within: { from: start - found.from, to: end - found.from },
      verdict: verdict ?? null,
    };
  });
  const { text, others, lender } = found;
  return {
    ...{ ...place, citation, text, others, lender, differences },
    units: units.slice(found.from + offset, found.to + offset),
  } satisfies ShownParallel;
}

/** Undefined if the parallel's words have been changed since it was found. */
export function takingMarks(
  state: BookState,
  { from, segment, found }: PlacedParallel,
  existing: BookSettings['existing'],
) {
  const at = state.locate(from);
  if (at?.proof.passage.units.join('') !== passageOf(segment).units.join('')) return undefined;
  const lent = found.lent.map((one) => ({ ...one, gap: one.gap + segment.cut.from }));
  const { proofs } = state.blocks[at.block]!;
  const taken = [...decisionsFrom(at.proof, lent)].filter(([gap, { marks }]) =>
    mayTake(at.proof.passage, gap, marks, existing),
  );
  const given = proofs.map((proof) => new Map(proof === at.proof ? taken : []));
  return { action: 'transfer' as const, ...transferInto(proofs, given, existing === 'redo') };
}
