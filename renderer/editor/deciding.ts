// What each deciding key asks of the engine, and where the cursor goes then. `core/edits/` has the rules.
import type { SCOPES } from '../../core/edits/accepting';
import type { Command } from '../../core/edits/command';
import type { DIVIDINGS } from '../../core/edits/dividing';
import { NOWHERE } from '../../core/edits/edit';
import { pairKind, type Mark, type PairKind } from '../../core/text/marks';
import type { ShownName } from '../../core/marks/names';
import { marksAt, reviewOf } from '../../core/marks/proof';
import type { PlacedRemark } from '../../core/spans/placing';
import { isOpenQuery } from '../../core/spans/comments';
import type { Comment, Remark, Span, Stage } from '../../core/spans/span';
import type { Segment } from '../../core/structure/segments';
import type { Address } from '../../core/text/address';
import { LAYERS, type Layer } from '../../core/text/layers';
import { app } from '../shell/app.svelte';
import { engine } from '../shell/engine';
import { questions } from '../shell/questions.svelte';
import { t } from '../shell/words';
import { seenStretch } from './geometry';
import { seek, seekDoubt, type Test } from './moving';
import { aimedLine, aimedName, nameEnding, select, type Aim } from './naming';
import type { EditorState } from './state.svelte';
import { STAGE_TITLES } from './stages';

/** In review, each decision goes on to the next doubt. Otherwise `goOn` has the cursor. */
export async function decide(
  editor: EditorState,
  command: Command,
  goOn?: (from?: Address) => Promise<void>,
): Promise<void> {
  const made = await editor.send(editor.instead(command));
  if (!made) return;
  editor.anchor = null;
  await (editor.reviewing ? seekDoubt(editor, 1) : goOn?.(made.cursor));
}

/** For a command that is no decision about the gap at the cursor. */
export const carryOut = (editor: EditorState, command: () => Command) =>
  editor.act(async () => (await editor.send(command())) && (editor.anchor = null));

export const putMark = (editor: EditorState, mark: Mark) =>
  editor.act(() => decide(editor, { type: 'mark', at: editor.cursor, mark }));

/** In the pass for paired marks, `any` is a pair before it is the stop that shares its gap. */
export const removeMark = (editor: EditorState, which: 'any' | 'stop' | 'pair') =>
  editor.act(() => {
    if (which === 'any' && editor.proofreading.aim) return editor.proofreading.settle('');
    const aim = which === 'any' && aimedName(editor);
    if (aim) return decide(editor, { type: 'name', ...aim.stretch, how: 'reject' });
    const { spot, review, cursor } = editor;
    const isPaired = spot && marksAt(spot.segment, spot.gap).some(({ mark }) => pairKind(mark));
    const takesPair = which === 'any' && review.pass === 'pairs' && isPaired;
    return decide(editor, { type: 'delete', at: cursor, which: takesPair ? 'pair' : which });
  });

/** It goes on to the next open mark or, where names are in view, selects the next open name. */
export const accept = (editor: EditorState, scope: (typeof SCOPES)[number]) =>
  editor.act(() => {
    const character = scope === 'gap' && editor.proofreading.aim;
    if (character) return editor.proofreading.settle(character.unit);
    const isPending = (state: ShownName['state'] = 'suggested'): boolean =>
      scope === 'passage' ? state === 'suggested' : state !== 'confirmed';
    // The far end of a pair is done with, unless there is more in its gap.
    const isOpen: Test = (segment, gap) =>
      editor.review.isDoubtful(segment, gap) ||
      marksAt(segment, gap).some((placed) =>
        isPending(
          placed.origin === 'source'
            ? segment.decisions.get(gap)?.review
            : reviewOf(segment, gap, placed),
        ),
      );
    const openName = (segment: Segment, gap: number) =>
      nameEnding(editor, segment, gap, ({ state }) => isPending(state));
    const goOn = async (from?: Address): Promise<void> => {
      await seek(editor, 1, editor.naming ? (...spot) => Boolean(openName(...spot)) : isOpen, from);
      const name = editor.spot && openName(editor.spot.segment, editor.spot.gap);
      if (name) await select(editor, name);
    };

    const aim = scope === 'gap' && aimedName(editor);
    if (!aim || (aim.name.state === 'confirmed' && editor.selected.length === 0)) {
      const seen = scope === 'gap' ? null : seenStretch(editor.view);
      const marksOnly = !editor.naming;
      return decide(editor, { type: 'accept', at: editor.cursor, scope, seen, marksOnly }, goOn);
    }
    return decide(editor, { type: 'name', ...aim.stretch, how: 'confirm' }, () =>
      goOn(aim.stretch.to),
    );
  });

/** The line stays selected, so that the next key moves it on even from a gap that has a mark. */
async function shiftLine(
  editor: EditorState,
  aim: Pick<Aim, 'stretch' | 'end'>,
  step: 1 | -1,
  other: boolean,
) {
  const end = (aim.end === 'to') === other ? 'from' : 'to';
  const made = await editor.send({ type: 'moveName', ...aim.stretch, end, step });
  if (made?.cursor !== undefined)
    await select(editor, { ...aim.stretch, [end]: made.cursor }, aim.end);
}

/** Of a name or a wavy line, it moves the end at the cursor, or with `pair` the other. */
export const shiftMark = (editor: EditorState, step: 1 | -1, pair = false) =>
  editor.act(async () => {
    const aim = aimedLine(editor);
    if (aim) return shiftLine(editor, aim, step, pair);
    // The key goes on with the mark that it last moved, whatever others that has come among.
    const { moving } = editor;
    const which = pair && !(moving && pairKind(moving)) ? 'pair' : moving;
    const made = await editor.send({ type: 'move', at: editor.cursor, step, which });
    if (made?.cursor === undefined) return;
    await editor.moveTo(made.cursor);
    editor.moving = made.moved ?? null;
  });

/** Gives a way to move one of the marks at the cursor again and again, wherever it has got to. */
export function moverOf(editor: EditorState, mark: Mark): (step: 1 | -1) => unknown {
  let [at, which] = [editor.cursor, mark];
  return (step) =>
    editor.act(async () => {
      const made = await editor.send({ type: 'move', at, step, which });
      if (made?.cursor === undefined) return;
      [at, which] = [made.cursor, made.moved ?? which];
      // The page stays still under the menu.
      await editor.place(at);
    });
}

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
    const query = !old || !isOpenQuery(old);
    const flagged = {
      kind: 'comment',
      text: old?.text ?? '',
      query,
      ...(old?.resolved && { resolved: false }),
    } as const;
    return remarking(editor, query || old?.text || old?.replies ? flagged : null, old);
  });

/** The comment resolved, or open again if it was. */
export const resolving = ({ text, query, resolved }: Comment): Remark => ({
  ...{ kind: 'comment', text, query },
  resolved: !resolved,
});

export const toggleResolved = (editor: EditorState) =>
  editor.act(async () => {
    const old = remarkAt(editor, 'comment');
    if (old) await editor.send(remarking(editor, resolving(old), old));
    else app.say(t('There is no comment here.'));
  });

/** 定稿 accepts whatever is still open in a 卷, so the scholar is told how much that is. */
async function mayFinish(editor: EditorState, at: Address): Promise<boolean> {
  const volumes = await engine.volumes(editor.id);
  const { title, decided, characters } = volumes.findLast(({ from }) => from <= at) ?? volumes[0]!;
  const share = Math.max(1 - decided / characters, 0.01);
  return decided >= characters || questions.ask({ kind: 'unfinished', title, share });
}

export async function setStage(
  editor: EditorState,
  stage: Stage,
  at = editor.cursor,
): Promise<void> {
  if (stage === 'final' && !(await editor.act(() => mayFinish(editor, at)))) return;
  const title = await editor.start(() => engine.setStage(editor.id, at, stage), 'Suggesting marks');
  if (title === undefined) return;
  app.say(
    stage === 'final'
      ? t('{0} is at 定稿. Its marks stay as they now are.', title)
      : t('{0} is at {1}.', title, t(STAGE_TITLES[stage])),
  );
}

export const toggleUnderline = (editor: EditorState, line: 'name' | 'title') =>
  carryOut(editor, () => ({ type: 'underline', ...editor.selection, line }));

/** A note is made of the selection, and the rest is done at the cursor. */
export const divide = (editor: EditorState, how: (typeof DIVIDINGS)[number]) =>
  editor.act(async () => {
    const where = how === 'note' ? editor.selection : { from: editor.cursor, to: editor.cursor };
    const made = await editor.send({ type: 'divide', how, ...where });
    if (made) editor.anchor = null;
    if (made?.cursor !== undefined) await editor.moveTo(made.cursor);
  });

/** The cursor stays on the words that were changed, so that the key can be pressed again. */
export const changeLayer = (editor: EditorState, wanted: Layer | null | 'next') =>
  editor.actAt(async ({ segment }) => {
    const { from, to } = editor.selection;
    const { layer: now } = (editor.view.spotAt(to)?.segment ?? segment).passage;
    const next = LAYERS[now ? (LAYERS.indexOf(now) + 1) % LAYERS.length : 0]!;
    const layer = wanted === 'next' ? next : wanted;
    if (await editor.send({ type: 'layer', from, to, layer })) await editor.moveTo(to);
  });

export const travel = (editor: EditorState, way: 'undo' | 'redo') =>
  editor.act(async () => {
    const place = await engine.travel(editor.id, way);
    if (place === null) app.say(t(way === 'undo' ? 'Nothing to undo.' : 'Nothing to redo.'));
    else if (typeof place === 'number' && place !== NOWHERE) await editor.moveTo(place);
    await editor.merging.followTravel();
  });
