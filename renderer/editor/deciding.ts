// What each deciding key asks of the engine, and where the cursor goes then. `core/edits/` has the rules.
import type { SCOPES } from '../../core/edits/accepting';
import type { Command } from '../../core/edits/command';
import type { DIVIDINGS } from '../../core/edits/dividing';
import { NOWHERE } from '../../core/edits/edit';
import type { Mark, PairKind } from '../../core/marks/marks';
import type { PlacedRemark } from '../../core/spans/placing';
import type { Remark, Span } from '../../core/spans/span';
import { app } from '../shell/app.svelte';
import { engine } from '../shell/engine';
import { t } from '../shell/words';
import { seenStretch } from './geometry';
import { isMarked, seek, seekDoubt, type Test } from './moving';
import type { EditorState } from './state.svelte';

/** In review, each decision goes on to the next doubt. Otherwise it goes to the next gap that passes `next`. */
async function decide(editor: EditorState, command: Command, next?: Test): Promise<void> {
  const made = await editor.send(command);
  if (!made) return;
  editor.anchor = null;
  if (editor.reviewing) return seekDoubt(editor, 1);
  if (next) await seek(editor, 1, next, made.cursor);
}

/** For a command that is no decision about the gap at the cursor. */
export const carryOut = (editor: EditorState, command: () => Command) =>
  editor.act(async () => (await editor.send(command())) && (editor.anchor = null));

export const putMark = (editor: EditorState, mark: Mark) =>
  editor.act(() => decide(editor, { type: 'mark', at: editor.cursor, mark }));

export const removeMark = (editor: EditorState, which: 'any' | 'stop' | 'pair') =>
  editor.act(() => decide(editor, { type: 'delete', at: editor.cursor, which }));

export const accept = (editor: EditorState, scope: (typeof SCOPES)[number]) =>
  editor.act(() => {
    const seen = scope === 'gap' ? null : seenStretch(editor.view);
    const isOpen: Test = (segment, gap) => {
      const review = segment.decisions.get(gap)?.review;
      return isMarked(segment, gap) && (scope === 'passage' ? !review : review !== 'confirmed');
    };
    return decide(editor, { type: 'accept', at: editor.cursor, scope, seen }, isOpen);
  });

export const shiftMark = (editor: EditorState, step: 1 | -1, pair = false) =>
  editor.act(async () => {
    const which = pair ? 'pair' : editor.moving;
    const made = await editor.send({ type: 'move', at: editor.cursor, step, which });
    if (made?.cursor === undefined) return;
    await editor.moveTo(made.cursor);
    editor.moving = made.moved ?? null;
  });

/** Around the selection if there is one. Otherwise one side alone, whose other may be paragraphs away. */
export const putPair = (editor: EditorState, kind: PairKind, side?: 'opener' | 'closer') =>
  editor.act(() =>
    decide(
      editor,
      side && editor.selected.length === 0
        ? { type: 'side', at: editor.cursor, kind, side }
        : { type: 'enclose', ...editor.selection, kind },
    ),
  );

/** The remark of a kind that is over just the selection or, with none, at the cursor. */
export function remarkAt<Kind extends Remark['kind']>(
  { spot, selected, view, selection }: EditorState,
  kind: Kind,
): (PlacedRemark['stored'] & { kind: Kind }) | undefined {
  const own =
    (selected[0] ?? spot)?.segment.remarks.filter(
      (remark) =>
        remark.kind === kind && !(kind === 'variant' && remark.stored.state === 'suggested'),
    ) ?? [];
  const text = (parts: typeof selected): string =>
    parts.map(({ segment, from, to }) => [segment.key, from, to]).join();
  const found =
    selection.from < selection.to
      ? own.find(({ stored }) => text(view.partsOf(stored)) === text(selected))
      : (own.find(({ from, to }) => from === spot!.gap && to === from) ??
        own.find(({ from, to }) => from <= spot!.gap && spot!.gap <= to));
  return found?.stored as (PlacedRemark['stored'] & { kind: Kind }) | undefined;
}

/** Puts a remark on the selection, or in place of `old`. With no remark, takes `old` away. */
export const remarking = (editor: EditorState, remark: Remark | null, old?: Span): Command =>
  old
    ? { type: 'revise', span: old, remark }
    : { type: 'remark', ...editor.selection, remark: remark! };

export const setRemark = (editor: EditorState, remark: Remark | null, old?: Span) =>
  carryOut(editor, () => remarking(editor, remark, old));

export const toggleQuery = (editor: EditorState) =>
  carryOut(editor, () => {
    const old = remarkAt(editor, 'comment');
    const flagged = { kind: 'comment', text: old?.text ?? '', query: !old?.query } as const;
    return remarking(editor, old?.query && !old.text ? null : flagged, old);
  });

export const toggleUnderline = (editor: EditorState, line: 'name' | 'title') =>
  carryOut(editor, () => ({ type: 'underline', ...editor.selection, line }));

/** A note is made of the selection, and the rest is done at the cursor. */
export const divide = (editor: EditorState, how: (typeof DIVIDINGS)[number]) =>
  carryOut(editor, () => ({
    ...{ type: 'divide', how },
    ...(how === 'note' ? editor.selection : { from: editor.cursor, to: editor.cursor }),
  }));

export const travel = (editor: EditorState, way: 'undo' | 'redo') =>
  editor.act(async () => {
    const place = await engine.travel(editor.id, way);
    if (place === null) app.say(t(way === 'undo' ? 'Nothing to undo.' : 'Nothing to redo.'));
    else if (typeof place === 'number' && place !== NOWHERE) await editor.moveTo(place);
  });
