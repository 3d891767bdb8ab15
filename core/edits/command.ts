import type { Layer } from '../text/layers';
import type { Mark, PairKind } from '../text/marks';
import { setStops, type Stopping } from './reviewing';
import type { Remark, Span } from '../spans/span';
import { idAt, type Address, type Stretch } from '../text/address';
import { accept, type SCOPES } from './accepting';
import type { BookState } from './book-state';
import { changeLayer, divideAt, type DIVIDINGS } from './dividing';
import { Draft } from './draft';
import { deleteMark, enterMark, moveMark, setMarks, type Setting } from './marking';
import { confirmName, moveName, rejectName } from './naming';
import type { Outcome } from './outcome';
import { enclose, putSide } from './pairing';
import { leaveOut, proofread, type Proofreading } from './proofreading';
import { addRemark, reviseRemark, toggleUnderline } from './remarking';
import { settle, type Settling } from './settling';
import { located, selected } from './selection';

type AtGap =
  | { type: 'mark'; mark: Mark }
  | { type: 'side'; kind: PairKind; side: 'opener' | 'closer' }
  | { type: 'delete'; which: 'any' | 'stop' | 'pair' }
  | { type: 'move'; step: 1 | -1; which: Mark | 'pair' | null }
  | ({ type: 'set' } & Setting)
  | {
      type: 'accept';
      scope: (typeof SCOPES)[number];
      seen: Stretch<Address> | null;
      /** Suggested names are not in view, and so are left as they are. */
      marksOnly?: boolean;
    };

type OnSelection =
  | { type: 'enclose'; kind: PairKind }
  | { type: 'underline'; line: 'name' | 'title' }
  | { type: 'name'; how: 'confirm' | 'reject' }
  | { type: 'moveName'; end: 'from' | 'to'; step: 1 | -1 }
  | { type: 'remark'; remark: Remark }
  | { type: 'divide'; how: (typeof DIVIDINGS)[number] }
  | { type: 'layer'; layer: Layer | null };

/** What one key asks for. It names text by address alone, so it means the same on any screen. */
export type Command = Readonly<
  | (AtGap & { at: Address })
  | (OnSelection & Stretch<Address> & { replacing?: boolean })
  | ({ type: 'settle' } & Settling)
  | ({ type: 'stops' } & Stopping)
  | ({ type: 'proofread' } & Proofreading)
  | ({ type: 'leaveOut' } & Stretch<Address>)
  | { type: 'revise'; span: Span; remark: Remark | null }
>;

function drafted(draft: Draft, command: Command): Outcome {
  const { state } = draft;
  if (command.type === 'revise') return reviseRemark(state, command.span, command.remark);
  if (command.type === 'settle') return settle(state, command);
  if (command.type === 'stops') return setStops(draft, command);
  if (command.type === 'proofread') return proofread(state, command);
  if (command.type === 'leaveOut')
    return leaveOut(state, { from: idAt(command.from), to: idAt(command.to) });
  if ('at' in command) {
    const at = located(state, command.at);
    switch (command.type) {
      case 'mark':
        return enterMark(draft, at, command.mark);
      case 'side':
        return putSide(draft, at, command.kind, command.side);
      case 'delete':
        return deleteMark(draft, at, command.which);
      case 'move':
        return moveMark(draft, at, command.step, command.which);
      case 'set':
        return setMarks(draft, at, command);
      case 'accept':
        return accept(
          command.marksOnly ? state.withNames(false) : state,
          at,
          command.scope,
          command.seen,
        );
    }
  }
  const selection = selected(state, command);
  if (!selection) return { objection: 'acrossNote' };
  switch (command.type) {
    case 'enclose':
      return enclose(draft, selection, command.kind, command.replacing);
    case 'underline':
      return toggleUnderline(draft, selection, command.line, command.replacing);
    case 'name':
      return command.how === 'confirm'
        ? confirmName(state, selection, command.replacing)
        : rejectName(state, selection);
    case 'moveName':
      return moveName(state, selection, command.end, command.step, command.replacing);
    case 'remark':
      return addRemark(draft, selection, command.remark, command.replacing);
    case 'divide':
      return divideAt(draft, selection, command.how);
    case 'layer':
      return changeLayer(draft, selection, command.layer ?? undefined);
  }
}

/** What a command would do to a book, or why it will not. */
export function outcomeOf(state: BookState, command: Command): Outcome {
  const draft = new Draft(state);
  const outcome = drafted(draft, command);
  return 'action' in outcome
    ? { ...outcome, gaps: [...(outcome.gaps ?? []), ...draft.gaps] }
    : outcome;
}
