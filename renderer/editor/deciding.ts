// What each deciding key does at the cursor. `core/patches.ts` has the rules themselves.
import { addressOf } from '../../core/text/address';
import type { Annotation, Division, PlacedRemark, Remark } from '../../core/spans/span';
import { sourceGap } from '../../core/text/book';
import type { Action, Patch } from '../../core/edits/edit';
import {
  closerOf,
  isOpener,
  openerAt,
  pairKind,
  type Mark,
  type PairKind,
} from '../../core/marks/marks';
import { pairingOf } from '../../core/spans/pairs';
import type { Proof } from '../../core/marks/proof';
import {
  accept,
  deleteMark,
  enclose,
  enterMark,
  moveMark,
  sentenceAround,
} from '../../core/edits/marking';
import { app } from '../shell/app.svelte';
import { engine } from '../shell/engine';
import { t } from '../shell/words';
import type { EditorState } from './state.svelte';
import { isMarked, seek, seekDoubt } from './moving';
import { isOnScreen } from './geometry';

/** In review, each decision goes on to the next doubt. */
async function decide(
  editor: EditorState,
  action: Action,
  gaps: Patch['gaps'],
  otherwise?: () => Promise<void>,
): Promise<void> {
  if (gaps.length > 0 && !(await editor.rule({ action, gaps }))) return;
  editor.anchor = null;
  await (editor.reviewing ? seekDoubt(editor, 1) : otherwise?.());
}

async function enter(editor: EditorState, gaps: Patch['gaps']): Promise<void> {
  if (gaps.length > 0) await decide(editor, 'mark', gaps);
  else app.say(t('That mark cannot stand here.'));
}

const isOpenToDecide = (proof: Proof, gap: number): boolean =>
  isMarked(proof, gap) && proof.decisions.get(gap)?.review !== 'confirmed';

export const putMark = (editor: EditorState, mark: Mark) =>
  editor.act((proof, gap) => enter(editor, enterMark(proof, gap, mark)));
export const removeMark = (editor: EditorState, pairFirst = false) =>
  editor.act((proof, gap) => decide(editor, 'delete', deleteMark(proof, gap, pairFirst)));
export const acceptGap = (editor: EditorState) =>
  editor.act((proof, gap) =>
    decide(editor, 'accept', accept(proof, gap), () => seek(editor, 1, isOpenToDecide)),
  );

/** Gaps that are off the screen cannot have been read, and are recorded so. */
function acceptRange(
  editor: EditorState,
  proof: Proof,
  first: number,
  last: number,
  withNotes: boolean,
): Patch['gaps'] {
  const seen = isOnScreen(proof);
  const gaps = Array.from({ length: last + 1 - first }, (_, nth) => first + nth);
  const notes = withNotes
    ? gaps.flatMap((gap) =>
        sourceGap(proof.passage, gap).notes.map((note) => editor.leaves.proofAt(note)!),
      )
    : [];
  return [
    ...gaps.flatMap((gap) => accept(proof, gap, seen(gap) ? 'confirmed' : 'unread')),
    ...notes.flatMap((note) => acceptRange(editor, note, 0, note.passage.units.length, true)),
  ];
}

export const acceptSentence = (editor: EditorState) =>
  editor.act((proof, gap) => {
    const [first, last] = sentenceAround(proof, gap);
    return decide(
      editor,
      'acceptSentence',
      acceptRange(editor, proof, first, last, false),
      async () => {
        await editor.moveTo({ passage: proof.index, gap: last });
        await seek(editor, 1, isOpenToDecide);
      },
    );
  });

export const acceptPassage = (editor: EditorState) =>
  editor.act((proof) =>
    decide(
      editor,
      'acceptPassage',
      acceptRange(editor, proof, 0, proof.passage.units.length, true),
      async () => {
        await editor.moveTo({ passage: proof.index, gap: proof.passage.units.length });
        await seek(editor, 1, (next, gap) => isMarked(next, gap) && !next.decisions.has(gap));
      },
    ),
  );

export const shiftMark = (editor: EditorState, step: 1 | -1) =>
  editor.act(async (proof, gap) => {
    const gaps = moveMark(proof, gap, step);
    if (gaps.length > 0 && (await editor.rule({ action: 'move', gaps })))
      await editor.moveTo({ passage: proof.index, gap: gap + step });
  });

/** Around the selection if there is one. Otherwise one side alone, for a quotation of several paragraphs. */
export const putPair = (editor: EditorState, kind: PairKind, side?: 'opener' | 'closer') =>
  editor.act((proof, gap) => {
    const { from, to } = editor.selection;
    if (from < to) return enter(editor, enclose(proof, from, to, kind));
    if (!side) return app.say(t('Select some text first, with Shift and an arrow key.'));
    const { pairs, unpartnered } = pairingOf(proof);
    const around = pairs.filter(
      ([{ mark, gap: start }, { gap: end }]) => pairKind(mark) === kind && start < gap && gap < end,
    ).length;
    const open = unpartnered.filter(
      ({ mark, gap: start }) => pairKind(mark) === kind && isOpener(mark) && start < gap,
    );
    const closer =
      open.length > 0
        ? closerOf(open.at(-1)!.mark)
        : closerOf(openerAt(kind, Math.max(around - 1, 0)));
    return enter(
      editor,
      enterMark(proof, gap, side === 'opener' ? openerAt(kind, around + open.length) : closer),
    );
  });

/** The remark of a kind that is at the cursor, or that overlaps the selection. */
export function remarkAt<Kind extends Remark['kind']>(
  { proof, selection: { from, to } }: EditorState,
  kind: Kind,
): (PlacedRemark & { kind: Kind }) | undefined {
  const touches = (remark: PlacedRemark): boolean =>
    from === to ? remark.from <= from && from <= remark.to : remark.from < to && from < remark.to;
  return proof?.remarks.find(
    (remark): remark is PlacedRemark & { kind: Kind } => remark.kind === kind && touches(remark),
  );
}

const ACTIONS = { underline: 'underline', comment: 'comment', emendation: 'emend' } as const;

/** Puts a remark on the selection, or in place of `old`. With no remark, takes `old` away. */
export const setRemark = (editor: EditorState, remark: Remark | null, old?: PlacedRemark) =>
  editor.act(async ({ passage }) => {
    const { from, to } =
      old && remark?.kind !== 'underline'
        ? old.stored
        : {
            from: addressOf(passage, editor.selection.from),
            to: addressOf(passage, editor.selection.to),
          };
    if (
      await editor.rule({
        action: ACTIONS[(remark ?? old)!.kind],
        gaps: [],
        add: remark ? [{ ...remark, from, to }] : [],
        remove: old ? [old.stored] : [],
      })
    )
      editor.anchor = null;
  });

export async function toggleUnderline(
  editor: EditorState,
  line: 'name' | 'title',
): Promise<unknown> {
  await editor.act(() => undefined);
  const [old, { from, to }] = [remarkAt(editor, 'underline'), editor.selection];
  if (old && (from === to || (old.line === line && old.from === from && old.to === to)))
    return setRemark(editor, null, old);
  return from === to
    ? app.say(t('Select some text first, with Shift and an arrow key.'))
    : setRemark(editor, { kind: 'underline', line }, old);
}

const OPPOSITE = {
  split: 'join',
  join: 'split',
  heading: 'paragraph',
  paragraph: 'heading',
  note: 'inline',
  inline: 'note',
} as const;

/** Corrects how the source was divided. A correction that reverses an earlier one removes it. */
export const divide = (editor: EditorState, wanted: 'split' | 'join' | 'heading' | 'note') =>
  editor.act(async (proof, gap) => {
    const { passage } = proof;
    const { from, to } = editor.selection;
    const kind: Division['kind'] =
      wanted === 'heading' && passage.kind === 'heading'
        ? 'paragraph'
        : wanted === 'note' && passage.kind === 'note' && from === to
          ? 'inline'
          : wanted;
    const possible =
      kind === 'inline' ||
      (passage.kind !== 'note' &&
        (kind === 'split'
          ? gap > 0 && gap < passage.units.length
          : kind === 'note'
            ? from < to && to - from < passage.units.length
            : !passage.continues && (kind !== 'join' || proof.index > 0)));
    if (!possible) return app.say(t('That cannot be done here.'));
    const [start, end] = kind === 'split' ? [gap, gap] : kind === 'note' ? [from, to] : [0, 0];
    const made: Annotation = { kind, from: addressOf(passage, start), to: addressOf(passage, end) };
    const reversed = await engine.divisionAt(editor.id, OPPOSITE[kind], {
      passage: proof.index,
      gap: start,
    });
    await editor.rule({
      action: 'divide',
      gaps: [],
      ...(reversed ? { remove: [reversed] } : { add: [made] }),
    });
  });

export const travel = (editor: EditorState, way: 'undo' | 'redo') =>
  editor.act(async () => {
    if (editor.unsaved && !(await editor.save())) return;
    const outcome = await engine.travel(editor.id, way);
    if (outcome.place ?? outcome.opened) await editor.show(outcome);
    else app.say(t(way === 'undo' ? 'Nothing to undo.' : 'Nothing to redo.'));
  }, true);
