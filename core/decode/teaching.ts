// What the scholar's own work tells the suggestions anywhere in the same book.
import { isOpener, pairKind } from '../text/marks';
import type { Proof } from '../marks/proof';
import { isName } from '../marks/names';
import { overlap } from '../spans/placing';
import type { Stretch } from '../text/address';
import type { Fold } from '../text/folding';
import { Habits } from './habits';
import { LONGEST_NAME } from './names';
import { Terms, type Found } from './terms';
import { LONGEST_TITLE, MARKED } from './titles';

/** Each name that was confirmed, with a weight of 1, or rejected, with -1. */
function namesIn({ remarks, rejectedNames = [] }: Proof): Found[] {
  const confirmed = remarks.filter(
    (part) => isName(part) && part.stored.state === 'confirmed' && !part.unfinished,
  );
  // Where a name was only moved, what it was moved from may well be a name elsewhere.
  const rejected = rejectedNames.filter((name) => !confirmed.some((line) => overlap(line, name)));
  return [
    ...confirmed.map(({ from, to }) => ({ from, to, weight: 1 })),
    ...rejected.map(({ from, to }) => ({ from, to, weight: -1 })),
  ].filter(({ from, to }) => to - from <= LONGEST_NAME);
}

/** Those that the scholar put 《》 around, or a wavy line under. A dot parts a book from its chapter. */
function titlesIn({ decisions, partial = new Map(), remarks }: Proof): Stretch[] {
  const titles: Stretch[] = remarks.filter((part) => 'line' in part && part.line === 'title');
  const ends: { gap: number; opens: boolean; closes: boolean; isOwn: boolean }[] = [];
  for (const [gap, { marks }] of [...decisions, ...partial])
    for (const { mark, origin } of marks)
      if (mark === '·' || pairKind(mark) === 'title') {
        const isOwn = origin === 'scholar' || origin === 'transfer';
        ends.push({ gap, opens: isOpener(mark), closes: mark !== '·' && !isOpener(mark), isOwn });
      }
  let from: number | undefined;
  for (const { gap, opens, closes, isOwn } of ends.sort((a, b) => a.gap - b.gap)) {
    if (from !== undefined && !opens) titles.push({ from, to: gap });
    from = (opens ? isOwn : !closes && from !== undefined) ? gap : undefined;
  }
  return titles.filter(({ from, to }) => from < to && to - from <= LONGEST_TITLE);
}

export class Teaching {
  readonly habits = new Habits();
  /** Each name's weight is its confirmations less its rejections. */
  readonly names = new Terms();
  readonly titles = new Terms();
  /** Rises with every change. */
  changes = 0;

  constructor(private readonly fold: Fold) {}

  private countGap({ passage, decisions }: Proof, gap: number, times: 1 | -1): void {
    const { units, kind } = passage;
    const decision = decisions.get(gap);
    const keyAt = (unit: number): number => (unit in units ? this.fold.keyOf(units[unit]!) : 0);
    if (decision && kind !== 'heading' && this.habits.count(decision, keyAt, gap, times))
      this.changes++;
  }

  /**
   * Takes back what some passages taught, and counts what their successors do. It returns the names
   * whose weight has changed its sign.
   */
  replace(before: readonly Proof[], after: readonly Proof[]): Terms {
    const [old, now] = [before, after].map(
      (proofs) => new Map(proofs.map((one) => [one.passage, one])),
    );
    const words = new Map<string, { word: Int32Array; terms: Terms; weight: number }>();
    for (const [proofs, others, times] of [
      [before, now!, -1],
      [after, old!, 1],
    ] as const)
      for (const proof of proofs) {
        const other = others.get(proof.passage);
        const isSame = other?.decisions === proof.decisions && other.partial === proof.partial;
        if (isSame && other.remarks === proof.remarks) continue;
        for (const [gap, decision] of proof.decisions)
          if (decision !== other?.decisions.get(gap)) this.countGap(proof, gap, times);
        const count = (terms: Terms, { from, to, weight }: Found): void => {
          const word = this.fold.keysOf(proof.passage.units.slice(from, to));
          const key = `${terms === this.names} ${word.join()}`;
          words.set(key, { word, terms, weight: (words.get(key)?.weight ?? 0) + times * weight });
        };
        for (const name of namesIn(proof)) count(this.names, name);
        for (const { from, to } of titlesIn(proof))
          count(this.titles, { from, to, weight: MARKED });
      }
    const turned = new Terms();
    for (const { word, terms, weight } of words.values()) {
      if (weight === 0) continue;
      const total = terms.add(word, weight);
      if (Math.sign(total) === Math.sign(total - weight)) continue;
      if (terms === this.names) turned.add(word, 1);
      this.changes++;
    }
    return turned;
  }
}
