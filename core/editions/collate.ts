// 對校: where a witness differs from the base. Main text is compared with main text, and notes with notes.
import { firstWhere } from '../text/address';
import type { Passage } from '../text/book';
import { TABLES_ALONE } from '../text/folding';
import { align, trimmed, type Hunk, type Sides } from '../text/align';
import { coversOf, type Cover } from './covers';
import { differences } from './differences';
import { piecesByMainText, wholeOf, type Piece } from './excerpts';
import { flagsOfChange, flagsOfForm, foundIn } from './flags';
import { Folding } from './folding';
import { placingOf } from './placing';
import { Text, type PageTurn } from './text';
import type { Flag, Variant } from './variant';
import type { VariantKind } from '../spans/annotated';

/**
 * The main text or the notes alone, as positions. Among the notes, a negative item heads those that
 * stand after one character: `~item` is how much of the base's main text comes before them.
 */
type Layer = Int32Array;

/** Those from one position to another. `main` is how much of the main text comes before the first. */
function notesOf(
  text: Text,
  [from, to]: readonly [number, number],
  main: number,
  inBase: (mainBefore: number) => number,
): Layer {
  const items: number[] = [];
  for (let at = from; at < to; at++)
    if (!text.inNote(at)) main++;
    else if (at > from && text.inNote(at - 1)) items.push(at);
    else items.push(~inBase(main), at);
  return Int32Array.from(items);
}

/** A gap of so many characters is a passage or a leaf, rather than a word. */
const LONG = 8;

/** A hunk in positions of the two texts. */
type Difference = Hunk & { note: boolean; form?: true };

export interface Collation {
  readonly variants: readonly Variant[];
  /** The share of the shorter text that is the same in both, with the notes or without. */
  readonly shared: number;
  /** The witness's pages, by position in the base. */
  readonly pages: readonly PageTurn[];
  /** The parts of the base that the witness has, unless that is all of it. Elsewhere it is silent. */
  readonly covers?: readonly Cover[];
}

/** Of a witness that was read from a scan: where in its one file the doubtful characters are. */
export type Doubts = ReadonlySet<number>;

/** A hunk that is counted from the start of a piece, as counted from the start of the texts. */
const inWhole = (hunk: Hunk, { aFrom, bFrom }: Hunk): Hunk => ({
  ...hunk,
  aFrom: aFrom + hunk.aFrom,
  aTo: aFrom + hunk.aTo,
  bFrom: bFrom + hunk.bFrom,
  bTo: bFrom + hunk.bTo,
});

class Collator {
  private readonly folding: Folding;
  private readonly keys: Int32Array;
  private readonly forms: Difference[] = [];
  /** For each position of the base, the one just after its twin in the witness, or 0. */
  private readonly twins: Uint32Array;
  /** For each position of the witness, whether it is a twin. */
  private readonly matched: Uint8Array;
  private readonly woodblock: boolean;
  private merges = { base: false, witness: false };

  constructor(
    private readonly base: Text,
    private readonly witness: Text,
    private readonly doubts?: Doubts,
  ) {
    this.folding = base.folding;
    this.woodblock = this.folding.isWoodblock(base.keys);
    this.keys = this.folding.looseKeys();
    [this.twins, this.matched] = [new Uint32Array(base.length), new Uint8Array(witness.length)];
  }

  /** Whether the base's spelling `a` and the witness's `b` are one character beyond doubt. */
  private isSurelyOne(a: number, b: number): boolean {
    const { folding, keys, merges } = this;
    if (keys[a] !== keys[b]) return false;
    return (
      folding.isCertain(a, b) ||
      (merges.witness && folding.isMerger(b, a)) ||
      (merges.base && folding.isMerger(a, b))
    );
  }

  private sidesOf(ofBase: Layer, ofWitness: Layer): Sides {
    const spelt = (text: Text, layer: Layer): Int32Array =>
      layer.map((item) => (item < 0 ? item : text.keys[item]!));
    const keyed = (spellings: Int32Array): Int32Array =>
      spellings.map((spelling) => (spelling < 0 ? spelling : this.keys[spelling]!));
    const [a, b] = [spelt(this.base, ofBase), spelt(this.witness, ofWitness)];
    return {
      a: keyed(a),
      b: keyed(b),
      same: (inA, inB) =>
        a[inA] === b[inB] || (a[inA]! >= 0 && b[inB]! >= 0 && this.isSurelyOne(a[inA]!, b[inB]!)),
    };
  }

  private mainIn({ aFrom, aTo, bFrom, bTo }: Hunk): [ofBase: Layer, ofWitness: Layer] {
    return [this.base.main.subarray(aFrom, aTo), this.witness.main.subarray(bFrom, bTo)];
  }

  private tellScripts(pieces: readonly Piece[]): void {
    const { base, witness, folding } = this;
    const size = folding.spellings.length;
    const counts = new Map<number, number>();
    for (const { main } of pieces) {
      const [ofBase, ofWitness] = this.mainIn(main);
      const { a, b } = this.sidesOf(ofBase, ofWitness);
      align(a, b).forEach((inBase, at) => {
        if (inBase < 0) return;
        const pair = base.keys[ofBase[inBase]!]! * size + witness.keys[ofWitness[at]!]!;
        counts.set(pair, (counts.get(pair) ?? 0) + 1);
      });
    }
    const pairs = [...counts].map(
      ([pair, n]) => [Math.floor(pair / size), pair % size, n] as const,
    );
    this.merges = {
      witness: folding.mergesScript(pairs),
      base: folding.mergesScript(pairs.map(([a, b, count]) => [b, a, count])),
    };
  }

  /**
   * The hunks of two layers, with the forms set aside. A form that no table has is guessed only
   * where the alignment has already set the two characters side by side. Layers of main text
   * come with the piece that they are `within`.
   */
  private compare(ofBase: Layer, ofWitness: Layer, within?: Hunk): Hunk[] {
    const { base, witness } = this;
    const note = !within;
    const sides = this.sidesOf(ofBase, ofWitness);
    const same = (inA: number, inB: number): boolean =>
      sides.same(inA, inB) ||
      (ofBase[inA]! >= 0 &&
        ofWitness[inB]! >= 0 &&
        this.folding.isProbable(
          base.keys[ofBase[inA]!]!,
          witness.keys[ofWitness[inB]!]!,
          this.woodblock,
        ));
    const hunks = differences(sides).flatMap((hunk) =>
      hunk.transposed ? hunk : without(same, hunk),
    );
    if (within) hunks.forEach((_, nth) => this.settle(hunks, nth, within));

    let [inA, inB] = [0, 0];
    for (const { aFrom, aTo, bTo } of [...hunks, { aFrom: ofBase.length, aTo: 0, bTo: 0 }]) {
      for (; inA < aFrom; inA++, inB++) {
        const [a, b] = [ofBase[inA]!, ofWitness[inB]!];
        if (a < 0) continue;
        [this.twins[a], this.matched[b]] = [b + 1, 1];
        if (base.keys[a] !== witness.keys[b])
          this.forms.push({ aFrom: a, aTo: a + 1, bFrom: b, bTo: b + 1, note, form: true });
      }
      [inA, inB] = [aTo, bTo];
    }
    return hunks;
  }

  /** A hunk of the main text takes in the notes within it, unless the other text has some of them. */
  private placeMain(hunk: Hunk): Difference[] {
    const { base, witness } = this;
    const extent = (text: Text, from: number, to: number): [number, number] =>
      from < to ? [text.main[from]!, text.afterMain(to)] : [text.afterMain(to), text.afterMain(to)];
    const [bFrom, bTo] = extent(witness, hunk.bFrom, hunk.bTo);
    // An addition follows the note that it follows in the witness.
    const resumes = base.main[hunk.aFrom] ?? base.length;
    const followsNote =
      hunk.aFrom === hunk.aTo &&
      this.matched[bFrom - 1] === 1 &&
      witness.inNote(bFrom - 1) &&
      this.twins[resumes - 1] === bFrom;
    const [aFrom, aTo] = followsNote ? [resumes, resumes] : extent(base, hunk.aFrom, hunk.aTo);
    if (
      !this.twins.subarray(aFrom, aTo).some(Boolean) &&
      !this.matched.subarray(bFrom, bTo).includes(1)
    )
      return [{ ...hunk, aFrom, aTo, bFrom, bTo, note: false }];
    const runsOf = (text: Text, from: number, to: number): [number, number][] => {
      const runs: [number, number][] = [];
      for (const at of text.main.subarray(from, to))
        if (runs.at(-1)?.[1] === at) runs.at(-1)![1]++;
        else runs.push([at, at + 1]);
      return runs;
    };
    const [ours, theirs] = [
      runsOf(base, hunk.aFrom, hunk.aTo),
      runsOf(witness, hunk.bFrom, hunk.bTo),
    ];
    return Array.from({ length: Math.max(ours.length, theirs.length) }, (_, nth) => {
      const [[a, aEnd], [b, bEnd]] = [ours[nth] ?? [aTo, aTo], theirs[nth] ?? [bTo, bTo]];
      return { aFrom: a, aTo: aEnd, bFrom: b, bTo: bEnd, note: false };
    });
  }

  /** A hunk of the notes is cut into a difference for each note. */
  private placeNotes(hunk: Hunk, ofBase: Layer, ofWitness: Layer, within: Hunk): Difference[] {
    const { base } = this;
    const CONTINUED = -1;
    const partsOf = (layer: Layer, from: number, to: number): [number, number, number][] => {
      const parts: [slot: number, from: number, to: number][] = [];
      let slot = CONTINUED;
      for (let at = from; at < to; at++) {
        const item = layer[at]!;
        if (item < 0) slot = ~item;
        else if (at > from && layer[at - 1]! >= 0) parts.at(-1)![2]++;
        else parts.push([slot, item, item + 1]);
      }
      return parts;
    };
    /** Where the text goes on from, at a place in the layer. */
    const resumes = (layer: Layer, at: number): number =>
      layer[at - 1]! >= 0 ? layer[at - 1]! + 1 : Math.max(layer[at] ?? 0, 0);
    const theirs = partsOf(ofWitness, hunk.bFrom, hunk.bTo);
    const bySlot = new Map(theirs.map((part) => [part[0], part]));
    const bAt = Math.max(resumes(ofWitness, hunk.bFrom), within.bFrom);
    const placed = partsOf(ofBase, hunk.aFrom, hunk.aTo).map(([slot, aFrom, aTo]): Difference => {
      const twin = bySlot.get(slot);
      if (twin) twin[0] = NaN;
      return { aFrom, aTo, bFrom: twin?.[1] ?? bAt, bTo: twin?.[2] ?? bAt, note: true };
    });
    for (const [slot, bFrom, bTo] of theirs) {
      if (Number.isNaN(slot)) continue;
      const at = slot === CONTINUED ? resumes(ofBase, hunk.aFrom) : base.afterMain(slot);
      placed.push({ aFrom: at, aTo: at, bFrom, bTo, note: true });
    }
    return placed.length === 1 && hunk.transposed ? [{ ...placed[0]!, transposed: true }] : placed;
  }

  /** A gap that fits in several places goes where the notes and paragraphs beside it agree best, or last. */
  private settle(hunks: readonly Hunk[], nth: number, within: Hunk): void {
    const { base, witness } = this;
    const hunk = hunks[nth]!;
    const { aFrom, aTo, bFrom, bTo } = inWhole(hunk, within);
    const lost = hunk.bFrom === hunk.bTo;
    const [text, other, from, to, at] = lost
      ? [base, witness, aFrom, aTo, bFrom]
      : [witness, base, bFrom, bTo, aFrom];
    if (!lost && hunk.aFrom < hunk.aTo) return;
    const fits = (step: number): boolean =>
      text.keys[text.main[from + step]!] === text.keys[text.main[to + step]!];
    const shape = (of: Text, nth: number): string | boolean =>
      to - from >= LONG ? of.breakAfter(nth) : of.breakAfter(nth) === 'note';
    const agrees = (own: number, step: number): number =>
      Number(shape(text, own + step) === shape(other, at + step));
    let shift = 0;
    while (hunk.aFrom + shift > (hunks[nth - 1]?.aTo ?? 0) && fits(shift - 1)) shift--;
    const room = (hunks[nth + 1]?.aFrom ?? within.aTo - within.aFrom) - hunk.aTo;
    let [best, most] = [0, -Infinity];
    for (let score = 0; ; shift++) {
      const merit =
        2 * score + Number(to - from >= LONG && text.breakAfter(from + shift - 1) !== 'none');
      if (merit >= most) [best, most] = [shift, merit];
      if (shift >= room || !fits(shift)) break;
      score += agrees(from, shift) - agrees(to, shift);
    }
    for (const end of ['aFrom', 'aTo', 'bFrom', 'bTo'] as const) hunk[end] += best;
  }

  private variantOf(difference: Difference): Variant {
    const { aFrom, aTo, bFrom, bTo, note, form, transposed } = difference;
    const { base, witness } = this;
    const [ours, theirs] = [base.unitsIn(aFrom, aTo), witness.unitsIn(bFrom, bTo)];
    let kind: VariantKind = form ? 'form' : transposed ? 'transposition' : 'change';
    if (ours.length === 0 || theirs.length === 0) kind = ours.length > 0 ? 'omission' : 'addition';
    return {
      start: aFrom,
      end: aTo,
      base: ours.join(''),
      reading: theirs.join(''),
      kind,
      flags: form
        ? flagsOfForm(
            ours[0]!,
            theirs[0]!,
            this.isSurelyOne(base.keys[aFrom]!, witness.keys[bFrom]!),
          )
        : kind === 'change'
          ? flagsOfChange(ours, theirs)
          : [],
      note,
      page: witness.pageAt(Math.min(bFrom, witness.length - 1)),
      ...(kind === 'addition' && { stands: placingOf(base, aFrom, witness, bFrom, bTo) }),
    };
  }

  /** Where the witness lacks something, its characters on each side speak for it. */
  private flagsOfScan({ bFrom, bTo }: Difference): Flag[] {
    const { witness, doubts } = this;
    if (!doubts) return [];
    const [from, to] =
      bFrom < bTo ? [bFrom, bTo] : [Math.max(bFrom - 1, 0), Math.min(bTo + 1, witness.length)];
    for (let at = from; at < to; at++) {
      const { passage, gap } = witness.before(at);
      if (doubts.has(witness.book[passage]!.starts[gap]!)) return ['doubtful'];
    }
    return ['recognised'];
  }

  private withMoves(found: readonly Difference[]): Variant[] {
    const keyed = (text: Text, from: number, to: number): Int32Array =>
      text.keys.subarray(from, to).map((spelling) => this.keys[spelling]!);
    const lost = found.map(({ aFrom, aTo, transposed }) =>
      keyed(this.base, aFrom, transposed ? 0 : aTo),
    );
    const gained = found.map(({ bFrom, bTo, transposed }) =>
      keyed(this.witness, bFrom, transposed ? 0 : bTo),
    );
    const [left, came] = [foundIn(lost, gained), foundIn(gained, lost)];
    return found.map((difference, nth) => {
      const variant = this.variantOf(difference);
      const flags: readonly Flag[] = left[nth] || came[nth] ? ['moved'] : variant.flags;
      return { ...variant, flags: [...flags, ...this.flagsOfScan(difference)] };
    });
  }

  /** The witness has one reading at a place, so of pieces that overlap in the base the first stands. */
  private pieces(): Piece[] {
    const { base, witness, keys } = this;
    const all = piecesByMainText(base, witness, (spelling) => keys[spelling]!);
    const pieces: Piece[] = [];
    for (const piece of all ?? [wholeOf(base, witness)])
      if (piece.main.aFrom >= (pieces.at(-1)?.main.aTo ?? 0)) pieces.push(piece);
    return pieces;
  }

  /** The differences within a piece, how much of its main text agrees, and its reach in the base. */
  private collatePiece({ main, all, endsInNoteOf }: Piece) {
    const { base, witness } = this;
    const hunks = this.compare(...this.mainIn(main), main).map((hunk) => inWhole(hunk, main));
    const agreeing = hunks.reduce(
      (sum, { aFrom, aTo, transposed }) => sum - (transposed ? 0 : aTo - aFrom),
      main.aTo - main.aFrom,
    );
    const inBase = (before: number): number => {
      const hunk = hunks[firstWhere(hunks.length, (nth) => hunks[nth]!.bFrom >= before) - 1];
      if (!hunk) return before - main.bFrom + main.aFrom;
      return before < hunk.bTo
        ? Math.min(hunk.aFrom + before - hunk.bFrom, hunk.aTo)
        : before - hunk.bTo + hunk.aTo;
    };
    const ours = notesOf(base, [all.aFrom, all.aTo], main.aFrom, (before) => before);
    const theirs = notesOf(witness, [all.bFrom, all.bTo], main.bFrom, inBase);
    const ofNotes = this.compare(ours, theirs).flatMap((hunk) =>
      this.placeNotes(hunk, ours, theirs, all),
    );
    const ofMain = hunks.flatMap((hunk) => this.placeMain(hunk));
    // Cutting a hunk at a note may leave parts that begin or end alike.
    const same = (a: number, b: number): boolean =>
      this.isSurelyOne(base.keys[a]!, witness.keys[b]!);
    const found = woven(ofMain, ofNotes)
      .map((difference) => trimmed({ same }, difference))
      .filter(({ aFrom, aTo, bFrom, bTo }) => aFrom < aTo || bFrom < bTo);
    const last = found.at(-1);
    const breaksOff =
      last?.note &&
      ((endsInNoteOf === witness && last.bFrom === all.bTo && last.aTo === all.aTo) ||
        (endsInNoteOf === base && last.aFrom === all.aTo && last.bTo === all.bTo));
    const end = breaksOff ? found.pop()!.aFrom : all.aTo;
    return { found, agreeing, reach: [all.aFrom, end] as const };
  }

  collate(): Collation {
    const { base, witness } = this;
    const pieces = this.pieces();
    this.tellScripts(pieces);
    const collated = pieces.map((piece) => this.collatePiece(piece));
    const found = collated.flatMap((piece) => piece.found);
    const agreeing = collated.reduce((sum, piece) => sum + piece.agreeing, 0);
    const variants = [...this.withMoves(found), ...this.forms.map((form) => this.variantOf(form))];
    const shared = Math.max(
      agreeing / (Math.min(base.main.length, witness.main.length) || 1),
      this.matched.reduce((sum, twin) => sum + twin, 0) / Math.min(base.length, witness.length),
    );
    const pages: PageTurn[] = [];
    this.twins.forEach((twin, at) => {
      const page = twin > 0 ? witness.pageAt(twin - 1) : undefined;
      if (page !== undefined && page !== pages.at(-1)?.page)
        pages.push({ at: pages.length > 0 ? at : 0, page });
    });
    variants.sort((a, b) => a.start - b.start || a.end - b.end);
    const covers = coversOf(
      base,
      base.book,
      collated.map(({ reach }) => reach),
    );
    return { variants, shared, pages, ...(covers && { covers }) };
  }
}

/** What is left of a hunk once the characters that `same` pairs off, from its ends or all along, are out. */
function without(same: Sides['same'], whole: Hunk): Hunk[] {
  const hunk = trimmed({ same }, whole);
  const { aFrom, aTo, bFrom, bTo } = hunk;
  if (aFrom === aTo && bFrom === bTo) return [];
  if (aTo - aFrom !== bTo - bFrom || aTo - aFrom > LONG) return [hunk];
  for (let at = 1; at < aTo - aFrom; at++)
    if (same(aFrom + at, bFrom + at))
      return [
        { aFrom, aTo: aFrom + at, bFrom, bTo: bFrom + at },
        ...without(same, { aFrom: aFrom + at, aTo, bFrom: bFrom + at, bTo }),
      ];
  return [hunk];
}

/** Both layers' differences in order. A gap that runs through text and notes becomes one. */
function woven(ofMain: readonly Difference[], ofNotes: readonly Difference[]): Difference[] {
  const isTakenIn = (note: Difference): boolean =>
    (['a', 'b'] as const).some((side) => {
      const [from, to] = [`${side}From`, `${side}To`] as const;
      const around = ofMain[firstWhere(ofMain.length, (nth) => ofMain[nth]![to] > note[from])];
      return note[from] < note[to] && around !== undefined && around[from] < note[from];
    });
  const all: Difference[] = [];
  const inOrder = [...ofMain, ...ofNotes.filter((note) => !isTakenIn(note))].sort(
    (x, y) => x.aFrom - y.aFrom || x.aTo - y.aTo || x.bFrom - y.bFrom,
  );
  for (const next of inOrder) {
    const last = all.at(-1);
    const note = next.note && last?.note === true;
    if (last?.aTo === next.aFrom && last.bFrom === last.bTo && next.bFrom === next.bTo)
      all[all.length - 1] = {
        ...(last.note ? next : last),
        aFrom: last.aFrom,
        aTo: next.aTo,
        note,
      };
    else if (last?.bTo === next.bFrom && last.aFrom === last.aTo && next.aFrom === next.aTo)
      all[all.length - 1] = { ...last, bTo: next.bTo, note };
    else all.push(next);
  }
  return all;
}

export const baseText = (passages: readonly Passage[], fold = TABLES_ALONE): Text =>
  new Text(passages, new Folding(fold));

export const collate = (base: Text, witness: readonly Passage[], doubts?: Doubts): Collation =>
  new Collator(base, new Text(witness, base.folding), doubts).collate();
