// What each deciding key does at the cursor. `core/rulings.ts` has the rules themselves.
import { addressOf } from '../../core/text/address';
import type { Annotation, Division, PlacedRemark, Remark } from '../../core/spans/span';
import { sourceGap } from '../../core/text/book';
import type { Action, Ruling } from '../../core/edits/edit';
import { closerOf, isOpener, openerAt, pairKind, type Mark, type PairKind } from '../../core/marks/marks';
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
import type { Desk } from './state.svelte';
import { isMarked, seek, seekDoubt } from './moving';
import { isOnScreen } from './geometry';

/** In review, each decision goes on to the next doubt. */
async function decide(
  desk: Desk,
  action: Action,
  gaps: Ruling['gaps'],
  otherwise?: () => Promise<void>,
): Promise<void> {
  if (gaps.length > 0 && !(await desk.rule({ action, gaps }))) return;
  desk.anchor = null;
  await (desk.reviewing ? seekDoubt(desk, 1) : otherwise?.());
}

async function enter(desk: Desk, gaps: Ruling['gaps']): Promise<void> {
  if (gaps.length > 0) await decide(desk, 'mark', gaps);
  else app.say(t('That mark cannot stand here.'));
}

const isOpenToDecide = (proof: Proof, gap: number): boolean =>
  isMarked(proof, gap) && proof.decisions.get(gap)?.review !== 'confirmed';

export const putMark = (desk: Desk, mark: Mark) =>
  desk.act((proof, gap) => enter(desk, enterMark(proof, gap, mark)));
export const removeMark = (desk: Desk, pairFirst = false) =>
  desk.act((proof, gap) => decide(desk, 'delete', deleteMark(proof, gap, pairFirst)));
export const acceptGap = (desk: Desk) =>
  desk.act((proof, gap) =>
    decide(desk, 'accept', accept(proof, gap), () => seek(desk, 1, isOpenToDecide)),
  );

/** Gaps that are off the screen cannot have been read, and are recorded so. */
function acceptRange(
  desk: Desk,
  proof: Proof,
  first: number,
  last: number,
  withNotes: boolean,
): Ruling['gaps'] {
  const seen = isOnScreen(proof);
  const gaps = Array.from({ length: last + 1 - first }, (_, nth) => first + nth);
  const notes = withNotes
    ? gaps.flatMap((gap) =>
        sourceGap(proof.passage, gap).notes.map((note) => desk.leaves.proofAt(note)!),
      )
    : [];
  return [
    ...gaps.flatMap((gap) => accept(proof, gap, seen(gap) ? 'confirmed' : 'unread')),
    ...notes.flatMap((note) => acceptRange(desk, note, 0, note.passage.units.length, true)),
  ];
}

export const acceptSentence = (desk: Desk) =>
  desk.act((proof, gap) => {
    const [first, last] = sentenceAround(proof, gap);
    return decide(
      desk,
      'acceptSentence',
      acceptRange(desk, proof, first, last, false),
      async () => {
        await desk.moveTo({ passage: proof.index, gap: last });
        await seek(desk, 1, isOpenToDecide);
      },
    );
  });

export const acceptPassage = (desk: Desk) =>
  desk.act((proof) =>
    decide(
      desk,
      'acceptPassage',
      acceptRange(desk, proof, 0, proof.passage.units.length, true),
      async () => {
        await desk.moveTo({ passage: proof.index, gap: proof.passage.units.length });
        await seek(desk, 1, (next, gap) => isMarked(next, gap) && !next.decisions.has(gap));
      },
    ),
  );

export const shiftMark = (desk: Desk, step: 1 | -1) =>
  desk.act(async (proof, gap) => {
    const gaps = moveMark(proof, gap, step);
    if (gaps.length > 0 && (await desk.rule({ action: 'move', gaps })))
      await desk.moveTo({ passage: proof.index, gap: gap + step });
  });

/** Around the selection if there is one. Otherwise one side alone, for a quotation of several paragraphs. */
export const putPair = (desk: Desk, kind: PairKind, side?: 'opener' | 'closer') =>
  desk.act((proof, gap) => {
    const { from, to } = desk.selection;
    if (from < to) return enter(desk, enclose(proof, from, to, kind));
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
      desk,
      enterMark(proof, gap, side === 'opener' ? openerAt(kind, around + open.length) : closer),
    );
  });

/** The remark of a kind that is at the cursor, or that overlaps the selection. */
export function remarkAt<Kind extends Remark['kind']>(
  { proof, selection: { from, to } }: Desk,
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
export const setRemark = (desk: Desk, remark: Remark | null, old?: PlacedRemark) =>
  desk.act(async ({ passage }) => {
    const { from, to } =
      old && remark?.kind !== 'underline'
        ? old.stored
        : {
            from: addressOf(passage, desk.selection.from),
            to: addressOf(passage, desk.selection.to),
          };
    if (
      await desk.rule({
        action: ACTIONS[(remark ?? old)!.kind],
        gaps: [],
        add: remark ? [{ ...remark, from, to }] : [],
        remove: old ? [old.stored] : [],
      })
    )
      desk.anchor = null;
  });

export async function toggleUnderline(desk: Desk, line: 'name' | 'title'): Promise<unknown> {
  await desk.act(() => undefined);
  const [old, { from, to }] = [remarkAt(desk, 'underline'), desk.selection];
  if (old && (from === to || (old.line === line && old.from === from && old.to === to)))
    return setRemark(desk, null, old);
  return from === to
    ? app.say(t('Select some text first, with Shift and an arrow key.'))
    : setRemark(desk, { kind: 'underline', line }, old);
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
export const divide = (desk: Desk, wanted: 'split' | 'join' | 'heading' | 'note') =>
  desk.act(async (proof, gap) => {
    const { passage } = proof;
    const { from, to } = desk.selection;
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
    const reversed = await engine.divisionAt(desk.id, OPPOSITE[kind], {
      passage: proof.index,
      gap: start,
    });
    await desk.rule({
      action: 'divide',
      gaps: [],
      ...(reversed ? { remove: [reversed] } : { add: [made] }),
    });
  });

export const travel = (desk: Desk, way: 'undo' | 'redo') =>
  desk.act(async () => {
    if (desk.unsaved && !(await desk.save())) return;
    const outcome = await engine.travel(desk.id, way);
    if (outcome.place ?? outcome.opened) await desk.show(outcome);
    else app.say(t(way === 'undo' ? 'Nothing to undo.' : 'Nothing to redo.'));
  }, true);
