// The stage of a 卷, and what 定稿 guards.
import { BY_SCHOLAR, type Stage } from '../spans/span';
import { beforeId, type Address, type Stretch } from '../text/address';
import { acceptAbove } from './accepting';
import type { BookState, Step } from './book-state';
import { spanOf, type Patch } from './edit';
import type { Volume } from './volumes';

/** No emendation takes away an address of the base text, and copies of a book agree on it. */
function anchorOf(state: BookState, volume: Volume): Address {
  for (const at of state.blocksOver(volume)) {
    const id = state.blocks[at]!.layout.base()[0]?.ids[0];
    if (id !== undefined) return beforeId(id);
  }
  return volume.from;
}

/**
 * At 定稿, whatever is still only suggested in the 卷 is accepted unread. Its marks are then all
 * decisions, which no model moves and which a book file carries.
 */
export function setStage(state: BookState, volume: Volume, stage: Stage): Patch {
  const { gaps, add = [] }: Partial<Patch> = stage === 'final' ? acceptAbove(state, 0, volume) : {};
  const at = anchorOf(state, volume);
  return {
    action: 'stage',
    gaps,
    add: [...add, { kind: 'stage', stage, from: at, to: at, ...BY_SCHOLAR }],
    remove: state.volumes.stagingsIn(volume),
  };
}

/** All the text that a step changes, in its marks, remarks, wording or grouping. */
function changedBy({ edit, earlier, state, relaid }: Step): Stretch<Address>[] {
  const respelt = (state.forms === earlier.forms ? [] : state.spans.all).filter(
    (span) =>
      'collation' in span &&
      JSON.stringify(state.forms.note(span)) !== JSON.stringify(earlier.forms.note(span)),
  );
  return [
    ...edit.gaps.map(({ address }) => ({ from: address, to: address })),
    ...edit.spans.map(spanOf),
    ...[...(relaid?.before ?? []), ...(relaid?.after ?? [])].map(({ reach }) => reach),
    ...respelt,
  ];
}

/** The 卷 at 定稿 that a step changes. One may also grow, when the title of the next is taken away. */
export function finalsChangedBy(step: Step): Volume[] {
  const { final } = step.earlier.volumes;
  if (final.length === 0) return [];
  const changed = changedBy(step);
  return final.filter((volume) => {
    const end = Math.max(volume.to, step.state.volumes.at(volume.from).to);
    return changed.some(({ from, to }) => from <= end && to >= volume.from);
  });
}

/** Whether a step changes which text is at 定稿. */
export function movesFinals({ earlier, state }: Step): boolean {
  const extentOf = ({ volumes }: BookState): string =>
    volumes.final.map(({ from, to }) => `${from} ${to}`).join();
  return earlier.volumes !== state.volumes && extentOf(earlier) !== extentOf(state);
}
