// Punctuates a phrase in one way at many places.
import { isStop, pairKind, stopOf } from '../text/marks';
import { freshProof, marksAt, sourceMarksAt, type PlacedMark } from '../marks/proof';
import { pairingOf } from '../marks/pairs';
import { overlap } from '../spans/placing';
import type { Span } from '../spans/span';
import type { Address } from '../text/address';
import type { Passage } from '../text/book';
import type { BookState, Located } from './book-state';
import { admits, Draft, pairingAt } from './draft';
import type { Halves, Patch } from './edit';
import { enterMark } from './marking';
import { confirmName } from './naming';
import type { Outcome } from './outcome';
import { enclose, removePair, stretchOf } from './pairing';
import { addRemark } from './remarking';
import { addressIn, anchorsOf, located, overlapped } from './selection';

/** Takes away a gap's stop, dot or dash, unless one like it was typed there. */
function clearUntyped(draft: Draft, at: Located, typed: readonly PlacedMark[]): void {
  if (!stopOf(typed)) draft.clearStop(at);
  marksAt(at.proof, at.gap).forEach(({ mark }, nth) => {
    if (!isStop(mark) && !pairKind(mark) && !typed.some((other) => other.mark === mark))
      draft.replace({ address: addressIn(at), nth }, null);
  });
}

/** What it is to become at one place, or undefined where that would harm what is there. */
function appliedAt(
  state: BookState,
  start: Address,
  choice: Passage,
  line: 'name' | 'title' | null,
) {
  const first = located(state, start);
  const size = choice.units.length;
  const at = (nth: number) => ({ ...first, gap: first.gap + nth });
  const selection = { from: first, to: at(size) };
  const { pairs } = pairingOf(freshProof(0, choice));
  const titles = [
    ...pairs
      .filter(({ opener }) => pairKind(opener.placed.mark) === 'title')
      .map(({ opener, closer }) => stretchOf({ from: at(opener.gap), to: at(closer.gap) })),
    ...(line === 'title' ? [stretchOf(selection)] : []),
  ];
  const present = pairingAt(state, first).pairs.filter(
    ({ opener }) => pairKind(opener.placed.mark) === 'title',
  );
  // 孝經 in 《孝經問》 is not the title that was meant.
  const inLongerTitle = present.some((pair) =>
    titles.some((title) => overlap(pair, title) && (pair.from < title.from || pair.to > title.to)),
  );
  if (inLongerTitle) return undefined;
  const whole = stretchOf(selection);
  const unwanted = present.filter(
    (pair) =>
      whole.from <= pair.from &&
      pair.to <= whole.to &&
      !titles.some(({ from, to }) => from === pair.from && to === pair.to),
  );

  // Each step sees the last, since the pairs of one phrase may nest.
  const [gaps, add]: [Halves[number][], Span[]] = [[], []];
  const steps: ((draft: Draft) => Outcome)[] = pairs.map(({ opener, closer }) => (draft) => {
    const [from, to] = [opener, closer].map(({ gap }) => ({
      ...located(draft.state, start),
      gap: first.gap + gap,
    }));
    return enclose(draft, { from: from!, to: to! }, pairKind(opener.placed.mark)!);
  });
  if (unwanted.length > 0)
    steps.unshift((draft) => {
      for (const pair of unwanted) removePair(draft, pair);
      return { action: 'concordance' };
    });
  steps.push((draft) => {
    const here = located(draft.state, start);
    for (let nth = 0; nth <= size; nth++) {
      const gap = { ...here, gap: first.gap + nth };
      const typed = sourceMarksAt(choice, nth).filter(
        ({ mark }) => !pairKind(mark) && admits(gap, mark),
      );
      if (nth > 0 && nth < size) clearUntyped(draft.confirm(gap), gap, typed);
      for (const { mark } of typed) enterMark(draft, gap, mark);
    }
    const [old] = overlapped(state, selection, 'underline');
    const { from, to } = anchorsOf(selection);
    const isDrawn = old && 'line' in old && old.line === line && old.from === from && old.to === to;
    const phrase = { from: here, to: { ...here, gap: first.gap + size } };
    if (line === 'name' && isDrawn) return confirmName(draft.state, phrase);
    return line && !isDrawn
      ? addRemark(draft, phrase, { kind: 'underline', line })
      : { action: 'concordance' };
  });
  let draft = new Draft(state);
  for (const [nth, step] of steps.entries()) {
    const outcome = step(draft);
    if (!('action' in outcome)) return undefined;
    add.push(...(outcome.add ?? []));
    if (nth < steps.length - 2) {
      gaps.push(...draft.gaps);
      draft = new Draft(state.trying({ action: 'concordance', gaps }));
    }
  }
  return { gaps: [...gaps, ...draft.gaps], add };
}

/**
 * The phrase's inner stops and its titles replace those at each place, and so does a stop at either
 * end if it has one. Its quotes are added, and the book's own stay, since they belong to the sentence.
 */
export function applyChoice(
  book: BookState,
  starts: readonly Address[],
  choice: Passage,
  line: 'name' | 'title' | null,
): Patch & { readonly skipped: readonly Address[] } {
  const [gaps, add, skipped]: [Halves[number][], Span[], Address[]] = [[], [], []];
  let [state, settled] = [book, 0];
  const written = new Set<Address>();
  for (const start of starts) {
    let made = appliedAt(state, start, choice, line);
    // Two places may share a gap or a pair, and the second must then find it as the first left it.
    if (made?.gaps.some(([address]) => written.has(address))) {
      state = state.trying({ action: 'concordance', gaps: gaps.slice(settled) });
      settled = gaps.length;
      written.clear();
      made = appliedAt(state, start, choice, line);
    }
    if (!made) skipped.push(start);
    for (const [address] of made?.gaps ?? []) written.add(address);
    gaps.push(...(made?.gaps ?? []));
    add.push(...(made?.add ?? []));
  }
  return { action: 'concordance', gaps, add, skipped };
}
