// Finds the two ends of each quotation and title among a book's marks. What the source or the
// scholar has fixed is paired first, so no suggestion can come between two such ends.
import { isOpener, pairKind } from '../text/marks';
import { closes } from './merging';
import { isAmong, sortsOf } from './partial';
import { marksAt, storedAt, type PlacedMark, type Proof } from './proof';
import { addressOf, type Address, type Stretch } from '../text/address';

/** One of the paired marks in a gap. */
export interface End {
  readonly address: Address;
  readonly gap: number;
  /** Its place among the gap's marks. */
  readonly nth: number;
  readonly placed: PlacedMark;
  /** No new suggestion can take it away. */
  readonly fixed: boolean;
}

/** A span between two marks. */
export interface Pair extends Stretch<Address> {
  readonly opener: End;
  readonly closer: End;
  /** The openers that take a long quotation up again at the head of each paragraph. */
  readonly resumed: readonly End[];
  /** Its ends belong together whatever the model says. */
  readonly complete: boolean;
}

/** The pairs that lie in a passage or run through it, and its marks that have no partner. */
export interface Pairing {
  readonly pairs: readonly Pair[];
  readonly strays: readonly End[];
}

export const endsOf = ({ opener, resumed, closer }: Pair): End[] => [opener, ...resumed, closer];
export const isFixed = ({ opener, closer }: Pair): boolean => opener.fixed || closer.fixed;
/** Fixed, and not one of the model's that was accepted without its partner, as earlier releases allowed. */
export const isFirm = ({ fixed, placed }: End): boolean =>
  fixed && (placed.origin !== 'model' || placed.review !== undefined);

const inOrder = (a: End, b: End): number => a.address - b.address || a.nth - b.nth;
const pairOf = (opener: End, closer: End, complete: boolean, resumed: End[] = []): Pair => ({
  ...{ from: opener.address, to: closer.address },
  ...{ opener, closer, resumed, complete },
});

/** Whether the quote at a paragraph's head can take up again the one that is open. */
const takesUp = ({ placed: head }: End, { placed: open }: End): boolean =>
  head.mark === open.mark && (head.origin === open.origin || head.origin === 'scholar');

/** With `redo`, the source's marks are there only until the model has answered. */
function endsIn(proof: Proof, redo: boolean): End[] {
  const ends: End[] = [];
  const add = (
    gap: number,
    marks: readonly PlacedMark[],
    isDecided: (placed: PlacedMark) => boolean,
  ): void =>
    marks.forEach((placed, nth) => {
      if (!pairKind(placed.mark)) return;
      const fixed = isDecided(placed) || (placed.origin === 'source' && !redo);
      ends.push({ address: addressOf(proof.passage, gap), gap, nth, placed, fixed });
    });
  proof.decisions.forEach(({ marks }, gap) => marks.length > 0 && add(gap, marks, () => true));
  proof.partial?.forEach((partial, gap) => {
    if (!proof.decisions.has(gap))
      add(gap, marksAt(proof, gap), ({ mark }) => isAmong(sortsOf(partial), mark));
  });
  for (const gap of (proof.suggestion?.marks ?? proof.passage.gaps).keys())
    if (!storedAt(proof, gap)) add(gap, marksAt(proof, gap), () => false);
  return ends.sort(inOrder);
}

/** Each closer takes the nearest open mark of its shape. */
function matched(ends: readonly End[], complete: boolean): { pairs: Pair[]; strays: End[] } {
  const [pairs, strays]: [Pair[], End[]] = [[], []];
  for (const end of ends) {
    const at = isOpener(end.placed.mark)
      ? -1
      : strays.findLastIndex(
          ({ placed: { mark } }) => isOpener(mark) && closes(mark, end.placed.mark),
        );
    if (at < 0) strays.push(end);
    else pairs.push(pairOf(strays.splice(at, 1)[0]!, end, complete));
  }
  return { pairs, strays };
}

/** A passage's marks as they pair among themselves. */
export const pairingOf = (proof: Proof): Pairing => matched(endsIn(proof, false), false);

const crossings = new WeakMap<readonly Pair[], readonly End[]>();

/** The ends of the pairs that overlap with neither inside the other. */
export function crossing(pairs: readonly Pair[]): readonly End[] {
  if (crossings.has(pairs)) return crossings.get(pairs)!;
  const ends: End[] = [];
  let open: Pair[] = [];
  for (const pair of [...pairs].sort((a, b) => inOrder(a.opener, b.opener))) {
    open = open.filter(({ closer }) => inOrder(closer, pair.opener) > 0);
    for (const { opener, closer } of open)
      if (inOrder(closer, pair.closer) < 0) ends.push(opener, closer, pair.opener, pair.closer);
    open.push(pair);
  }
  crossings.set(pairs, ends);
  return ends;
}

/** The ends that have no partner or only a suggested one, and those of pairs that cross. */
const flaggedIn = ({ pairs, strays }: Pairing): End[] => [
  ...strays,
  ...pairs.flatMap(({ opener, closer }) =>
    opener.fixed === closer.fixed ? [] : opener.fixed ? opener : closer,
  ),
  ...crossing(pairs),
];

/** What can be told of a passage's pairs without a look at any other. */
export class OwnPairs {
  readonly ends: readonly End[];
  readonly complete: readonly Pair[];
  /** Firm ends whose partners may be in other paragraphs. */
  readonly loose: readonly End[];
  /** A firm quote with which the passage begins. */
  readonly head: End | undefined;
  readonly alone: Pairing;
  readonly flagged: readonly End[];

  constructor(proof: Proof, redo: boolean) {
    this.ends = endsIn(proof, redo);
    const { pairs, strays } = matched(
      this.ends.filter(({ fixed }) => fixed),
      true,
    );
    this.complete = pairs.filter(({ opener, closer }) => isFirm(opener) || isFirm(closer));
    this.loose = strays.filter(isFirm);
    this.head = this.ends
      .slice(0, 1)
      .find((end) => end.gap === 0 && isFirm(end) && pairKind(end.placed.mark) === 'quote');
    this.alone = this.among([]);
    this.flagged = flaggedIn(this.alone);
  }

  /** Given the pairs of several paragraphs that reach this one. */
  among(long: readonly Pair[]): Pairing {
    const taken = new Set(long.flatMap(endsOf));
    const complete = this.complete.filter(({ opener }) => !taken.has(opener));
    for (const { opener, closer } of complete) taken.add(opener).add(closer);
    const { pairs, strays } = matched(
      this.ends.filter((end) => !taken.has(end)),
      false,
    );
    return { pairs: [...long, ...complete, ...pairs], strays };
  }
}

/** A pair whose ends are in these two paragraphs of the book. */
export interface LongPair extends Pair {
  readonly blocks: Stretch;
}

/** The pairs of a whole book. A quotation may run over paragraphs; a note's marks pair within it. */
export class BookPairs {
  readonly long: LongPair[] = [];
  /** Firm ends in the main text that no other firm end answers. */
  readonly waiting: End[] = [];
  /** The openers among them, each with the last paragraph that it was taken up in. */
  private readonly unclosed: readonly { opener: End; last: number }[];

  /** `blocks` has, for each paragraph, its own pairs and then each of its notes'. */
  constructor(private readonly blocks: readonly (readonly OwnPairs[])[]) {
    const open: { opener: End; first: number; last: number; resumed: End[] }[] = [];
    const close = (at: number, closer: End, to: number): void => {
      const { opener, first, resumed } = open.splice(at, 1)[0]!;
      this.long.push({ ...pairOf(opener, closer, true, resumed), blocks: { from: first, to } });
    };
    blocks.forEach(([main], block) => {
      const { head, loose, complete } = main!;
      const top = open.at(-1);
      const resumes = top?.last === block - 1 && head && takesUp(head, top.opener);
      if (resumes) {
        top.last = block;
        top.resumed.push(head);
        const last = complete.find(({ opener }) => opener === head);
        if (last) close(open.length - 1, last.closer, block);
      }
      for (const end of loose) {
        const { mark } = end.placed;
        if (resumes && end === head) continue;
        if (isOpener(mark)) open.push({ opener: end, first: block, last: block, resumed: [] });
        else {
          const at = open.findLastIndex(({ opener }) => closes(opener.placed.mark, mark));
          if (at < 0) this.waiting.push(end);
          else close(at, end, block);
        }
      }
    });
    this.unclosed = open;
    this.waiting = this.waiting.concat(open.map(({ opener }) => opener)).sort(inOrder);
  }

  /** The quotation, if any, that the paragraph before a block leaves waiting for its closer. */
  openAt(block: number): End | undefined {
    return this.unclosed.findLast(
      ({ opener, last }) => last === block - 1 && pairKind(opener.placed.mark) === 'quote',
    )?.opener;
  }

  in(block: number, passage: number): Pairing {
    const own = this.blocks[block]![passage]!;
    const long = this.long.filter(({ blocks }) => blocks.from <= block && block <= blocks.to);
    return passage > 0 || long.length === 0 ? own.alone : own.among(long);
  }

  /** The ends, in one passage, of pairs that cross. */
  crossingIn(block: number, passage: number): End[] {
    const own = this.blocks[block]![passage]!;
    return crossing(this.in(block, passage).pairs).filter((end) => own.ends.includes(end));
  }

  /** The gaps that hold a mark with no partner or only a suggested one, or an end of a pair that crosses another. */
  flagged(): Address[] {
    const reached = new Uint8Array(this.blocks.length);
    for (const { blocks } of this.long) reached.fill(1, blocks.from, blocks.to + 1);
    const flagged = new Set<Address>();
    this.blocks.forEach((passages, block) =>
      passages.forEach((own, passage) => {
        const joint = passage === 0 && reached[block] ? this.in(block, 0) : undefined;
        for (const { address } of joint ? flaggedIn(joint) : own.flagged) flagged.add(address);
      }),
    );
    return [...flagged].sort((a, b) => a - b);
  }
}
