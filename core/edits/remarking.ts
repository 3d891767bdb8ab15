// The commands that underline, comment and emend.
import { marksAt } from '../marks/proof';
import { sourceGap } from '../text/book';
import { pairKind, stopOf } from '../text/marks';
import { isName, nameAt, namesOf, spanOfName, type ShownName } from '../marks/names';
import { isFixed } from '../marks/pairs';
import { unsigned } from '../spans/authorship';
import { revisedComment } from '../spans/comments';
import { overlap } from '../spans/placing';
import {
  BY_SCHOLAR,
  isEmendation,
  isRemark,
  type Anchored,
  type Remark,
  type Span,
} from '../spans/span';
import type { Stretch } from '../text/address';
import { withoutMarks, wordsOf } from '../text/typed';
import type { BookState, Located } from './book-state';
import type { Draft } from './draft';
import type { Action, Patch } from './edit';
import { keptInPassage, planEmendation } from './emending';
import { confirmName, rejectionsUnder } from './naming';
import type { Outcome } from './outcome';
import { obstacleOf, pairingOver, removePair, stretchOf } from './pairing';
import { reworded, suppliesLate } from './rewording';
import { anchorsOf, isOver, isPoint, overlapped, selected, subjectOf } from './selection';

const ACTIONS = {
  underline: 'underline',
  comment: 'comment',
  emendation: 'emend',
  variant: 'keep',
} as const;

const actionOn = (remark: Remark): Action =>
  'silent' in remark && remark.silent ? 'correct' : ACTIONS[remark.kind];

/** Such words, once they are deleted, are still shown after the stop or the note that they followed. */
function opensClause({ from, to }: Stretch<Located>): boolean {
  const isBreak = ({ proof, gap }: Located): boolean =>
    stopOf(marksAt(proof, gap)) !== undefined || sourceGap(proof.passage, gap).notes.length > 0;
  return isBreak(from) && !isBreak(to);
}

/** What it does not change of another emendation's reading is taken into its own. */
function addEmendation(
  state: BookState,
  selection: Stretch<Located>,
  remark: Extract<Remark, { kind: 'emendation' }>,
  replacing: boolean,
): Outcome {
  if (isPoint(selection) && !withoutMarks(remark.reading)) return { objection: 'noSelection' };
  const late = remark.late ?? suppliesLate(remark.reading);
  const { absorbed, ...extent } = planEmendation(state, selection, remark.reading, late);
  const isLate = extent.reading === '' && opensClause(selection);
  const made = { ...remark, ...extent, ...(isLate && { late: true }), ...BY_SCHOLAR };
  const there = state.spans.find(made);
  const remove = [...new Set([...absorbed, ...(there && isEmendation(there) ? [there] : [])])];
  if (remove.length > 0 && !replacing)
    return { obstacles: remove.map((what) => ({ subject: subjectOf(state, what), what })) };
  const isVoid = extent.from === extent.to && !withoutMarks(extent.reading);
  const patch = reworded<Patch>(state, {
    action: actionOn(remark),
    add: isVoid ? [] : [made],
    remove,
  });
  return isPoint(selection) && absorbed.length > 0
    ? keptInPassage(state, patch, selection.from, made, wordsOf(remark.reading).units.length)
    : patch;
}

/** Puts a remark on the selection. It never takes the place of another unasked. */
export function addRemark(
  draft: Draft,
  selection: Stretch<Located>,
  remark: Remark,
  replacing = false,
): Outcome {
  const { state } = draft;
  if (remark.kind === 'emendation') return addEmendation(state, selection, remark, replacing);
  if (remark.kind === 'underline' && isPoint(selection)) return { objection: 'noSelection' };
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

const wordsIn = (remark: Remark): string =>
  JSON.stringify([
    'text' in remark && remark.text,
    'reading' in remark && remark.reading,
    'collation' in remark && remark.collation,
  ]);

/**
 * Gives a span new contents over the same characters, or takes it away. Whoever changes its words
 * becomes its author.
 */
export function reviseRemark(
  state: BookState,
  key: Pick<Span, 'kind' | 'from' | 'to'>,
  remark: Remark | null,
): Outcome {
  const old = state.spans.find(key);
  if (!old || !isRemark(old) || (remark && remark.kind !== old.kind))
    return { objection: 'spanIsGone' };
  if (remark?.kind === 'emendation' && old.from === old.to && !withoutMarks(remark.reading))
    return { objection: 'noSelection' };
  const kept = remark && wordsIn(remark) === wordsIn(old) ? old : unsigned(old);
  if (kept.kind === 'comment' && remark?.kind === 'comment')
    return { action: 'comment', add: [revisedComment(kept, remark)] };
  const revised: (Remark & Anchored)[] = remark ? [{ ...kept, ...remark }] : [];
  return reworded(state, { action: actionOn(remark ?? old), add: revised, remove: [old] });
}

/** Takes a line away, and with a name's the suggestions that would come back in its place. */
function removeLine(state: BookState, old: Remark & Anchored): Outcome {
  const held = selected(state, old);
  const add = isName(old) && held ? rejectionsUnder(state, held) : [];
  return { action: 'underline', add, remove: [old] };
}

/**
 * The same line again is taken away, unless it was accepted unread and so is confirmed. Where nothing
 * is selected, the line at the cursor is taken away, and a suggested one rejected.
 */
export function toggleUnderline(
  draft: Draft,
  selection: Stretch<Located>,
  line: 'name' | 'title',
  replacing = false,
): Outcome {
  const { state } = draft;
  const { proof, gap } = selection.from;
  if (isPoint(selection)) {
    const lines = proof.remarks.filter(({ kind }) => kind === 'underline');
    const names = line === 'name' ? namesOf(proof, state.naming) : [];
    const found = nameAt(
      [...lines, ...names].sort((a, b) => a.from - b.from),
      gap,
    );
    if (found?.stored) return removeLine(state, found.stored);
    if (found)
      return { action: 'underline', add: [spanOfName(proof, found as ShownName, 'rejected')] };
  }
  const old = overlapped(state, selection, 'underline').find(
    (span) => 'line' in span && span.line === line && isOver(state, span, selection),
  );
  if (old)
    return old.state === 'confirmed' ? removeLine(state, old) : confirmName(state, selection);
  return addRemark(draft, selection, { kind: 'underline', line }, replacing);
}
