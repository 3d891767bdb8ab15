// The commands that underline, comment and emend.
import { pairKind } from '../marks/marks';
import { isFixed } from '../spans/pairs';
import { overlap } from '../spans/placing';
import { BY_SCHOLAR, isRemark, type Anchored, type Remark, type Span } from '../spans/span';
import type { Stretch } from '../text/address';
import type { BookState, Located } from './book-state';
import type { Draft } from './draft';
import type { Action } from './edit';
import type { Outcome } from './outcome';
import { obstacleOf, pairingOver, removePair, stretchOf } from './pairing';
import { anchorsOf, isPoint, partsOf, subjectOf } from './selection';

const ACTIONS = {
  underline: 'underline',
  comment: 'comment',
  emendation: 'emend',
  variant: 'keep',
} as const;

const actionOn = (remark: Remark): Action =>
  'silent' in remark && remark.silent ? 'correct' : ACTIONS[remark.kind];

/** The spans of a kind that share a character with the selection. */
export function overlapped(state: BookState, selection: Stretch<Located>, kind: Remark['kind']) {
  const found = partsOf(state, selection).flatMap((part) =>
    part.proof.remarks.filter((remark) => remark.kind === kind && overlap(remark, part)),
  );
  return [...new Set(found.map(({ stored }) => stored))];
}

function isOver(state: BookState, span: Span, { from, to }: Stretch<Located>): boolean {
  const [start, end] = [state.locate(span.from), state.locate(span.to)];
  return (
    start?.proof === from.proof &&
    start.gap === from.gap &&
    end?.proof === to.proof &&
    end.gap === to.gap
  );
}

/** Puts a remark on the selection. It never takes the place of another unasked. */
export function addRemark(
  draft: Draft,
  selection: Stretch<Located>,
  remark: Remark,
  replacing = false,
): Outcome {
  const { state } = draft;
  const isEmpty = remark.kind === 'underline' || (remark.kind === 'emendation' && !remark.reading);
  if (isEmpty && isPoint(selection)) return { objection: 'noSelection' };
  const remove = overlapped(state, selection, remark.kind);
  const { from, to } = stretchOf(selection);
  // 《》 and a wavy line say the same thing. Suggested ones give way by themselves.
  const titles =
    remark.kind === 'underline' && remark.line === 'title'
      ? pairingOver(state, selection).pairs.filter(
          (pair) =>
            isFixed(pair) &&
            pairKind(pair.opener.placed.mark) === 'title' &&
            overlap(pair, { from, to }),
        )
      : [];
  const obstacles = [
    ...remove.map((span) => ({ subject: subjectOf(state, span), what: span })),
    ...titles.map((pair) => obstacleOf(state, pair)),
  ];
  if (obstacles.length > 0 && !replacing) return { obstacles };
  for (const pair of titles) removePair(draft, pair);
  return {
    action: actionOn(remark),
    add: [{ ...remark, ...anchorsOf(selection), ...BY_SCHOLAR }],
    remove,
  };
}

/** Gives a span new contents over the same characters, or takes it away. */
export function reviseRemark(
  state: BookState,
  key: Pick<Span, 'kind' | 'from' | 'to'>,
  remark: Remark | null,
): Outcome {
  const old = state.spans.find(key);
  if (!old || !isRemark(old) || (remark && remark.kind !== old.kind))
    return { objection: 'spanIsGone' };
  const revised: (Remark & Anchored)[] = remark ? [{ ...old, ...remark }] : [];
  return { action: actionOn(remark ?? old), add: revised, remove: [old] };
}

/** The same line again, or any at the cursor where nothing is selected, is taken away. */
export function toggleUnderline(
  draft: Draft,
  selection: Stretch<Located>,
  line: 'name' | 'title',
  replacing = false,
): Outcome {
  const { state } = draft;
  const { proof, gap } = selection.from;
  const old = isPoint(selection)
    ? proof.remarks.find(({ kind, from, to }) => kind === 'underline' && from <= gap && gap <= to)
        ?.stored
    : overlapped(state, selection, 'underline').find(
        (span) => 'line' in span && span.line === line && isOver(state, span, selection),
      );
  return old
    ? reviseRemark(state, old, null)
    : addRemark(draft, selection, { kind: 'underline', line }, replacing);
}
