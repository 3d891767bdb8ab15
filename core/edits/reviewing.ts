// Decides the stops of several gaps in one edit: a reading that was chosen, or a fix made elsewhere too.
import { admits, byScholar, type Draft } from './draft';
import type { Outcome } from './outcome';
import { located } from './selection';
import { stopOf, type Stop } from '../text/marks';
import type { Address } from '../text/address';

export const PURPOSES = ['reading', 'repeat'] as const;

export interface Stopping {
  readonly purpose: (typeof PURPOSES)[number];
  /** Null is no stop. */
  readonly stops: readonly { readonly at: Address; readonly stop: Stop | null }[];
}

/** A gap that has been decided since the window offered it stays as it is. Other marks stay too. */
export function setStops(draft: Draft, { purpose, stops }: Stopping): Outcome {
  let changed = false;
  for (const { at: address, stop } of stops) {
    const at = located(draft.state, address);
    if (at.proof.decisions.has(at.gap)) continue;
    if (stop && !admits(at, stop)) return { objection: 'noPlaceForMark' };
    if ((stopOf(draft.confirm(at).marksAt(at)) ?? null) === stop) continue;
    changed = true;
    if (stop) draft.put(at, byScholar(stop));
    else draft.clearStop(at);
  }
  return { action: purpose === 'repeat' ? 'concordance' : changed ? 'move' : 'accept' };
}
