// The scholar's answers to a merge: a conflict decided, or a change refused. Each is an edit of our own,
// which the other side will take at the next exchange.
import type { BookState } from '../edits/book-state';
import { Draft } from '../edits/draft';
import type { Patch } from '../edits/edit';
import { endsOf } from '../marks/pairs';
import { keyOf, type Span } from '../spans/span';
import type { Address } from '../text/address';
import { isHalf, isSame, patchOf, readAlike, valueIn, type Values } from './cells';
import type { Conflict, Exchange } from './exchange';
import { clash, fixedPairsIn } from './extents';

type Changes = Omit<Patch, 'action'>;

/** The ends that a change leaves without the partners that they had, taken away too. */
function withoutHalfPairs(before: BookState, after: BookState, changed: readonly Address[]) {
  const blocks = new Set(changed.flatMap((at) => before.blocksOver({ from: at, to: at })));
  const [flagged, draft] = [new Set(after.pairs.flagged()), new Draft(after)];
  for (const [pair, { ends }] of fixedPairsIn(before, blocks)) {
    if (!ends.some(({ half }) => changed.includes(half))) continue;
    endsOf(pair).forEach((end, nth) => {
      if (!changed.includes(ends[nth]!.half) && flagged.has(end.address)) draft.replace(end, null);
    });
  }
  return draft.gaps;
}

/** The book may have been edited since the values were set aside, and what is in their way gives way. */
function imposing(state: BookState, values: Values): Changes {
  const { gaps, add, remove, editorial } = patchOf(state, values);
  const isInTheWay = (span: Span, made: Span): boolean =>
    !values.has(keyOf(span)) && !state.spans.find(made) && clash(span, made);
  const displaced = add.flatMap((made) =>
    state.spans.touching(made).filter((span) => isInTheWay(span, made)),
  );
  const patch = { gaps, add, remove: [...remove, ...displaced], editorial };
  const after = state.trying({ action: 'resolve', ...patch });

  // A comment on supplied words outlives them.
  const adrift = remove
    .flatMap((span) => (span.kind === 'emendation' ? state.blocksOver(span) : []))
    .flatMap((block) => after.spans.touching(state.blocks[block]!.reach))
    .filter(
      ({ kind, from, to }) => kind === 'comment' && !(after.locate(from) && after.locate(to)),
    );
  const moored = adrift.map((span) => {
    const [from, to] = [after.nearest(span.from), after.nearest(span.to)];
    return { ...span, from, to: from < to ? to : from };
  });
  return {
    gaps: [...gaps, ...withoutHalfPairs(state, after, [...values.keys()].filter(isHalf))],
    add: [...add, ...moored.filter((span) => !after.spans.find(span))],
    remove: [...patch.remove, ...adrift.filter((_, nth) => !after.spans.find(moored[nth]!))],
    editorial,
  };
}

export const valuesIn = ({ cells }: Conflict): Values =>
  new Map(cells.map(({ key, value }) => [key, value]));

/** Whether the book already reads as the values do. */
export const readsAs = (state: BookState, values: Values): boolean =>
  [...values].every(([key, value]) => readAlike(value, valueIn(state, key)));

/** Whether it has those very decisions, read as far. */
export const holds = (state: BookState, values: Values): boolean =>
  [...values].every(([key, value]) => isSame(value, valueIn(state, key)));

export function resolve(
  state: BookState,
  conflict: Conflict,
  side: 'ours' | 'theirs',
): Patch & { readonly exchange: Exchange } {
  const values = valuesIn(conflict);
  return {
    action: 'resolve',
    ...(side === 'theirs' && imposing(state, values)),
    exchange: { closed: [conflict.id], decided: [...values.keys()] },
  };
}

/** `before` is what a group of cells held before the merge. */
export const refuse = (state: BookState, before: Values): Patch => ({
  action: 'refuse',
  ...imposing(state, before),
});
