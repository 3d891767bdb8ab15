import type { Place } from '../../core/text/book';
import type { Proof } from '../../core/marks/proof';
import type { Tally } from '../../core/marks/tally';
import type { Phrase } from '../../core/messages/phrase';
import type { Job } from '../pipelines/batch/queue';
import type { Device } from '../models/runtime';

/** A sheet's proof without its text, which the window already has. */
export type Marking = Omit<Proof, 'passage'>;

/** What the engine tells a window unasked. `layout` numbers each way that a book has been laid out. */
export type EngineEvent =
  | { readonly kind: 'marked'; readonly layout: number; readonly markings: readonly Marking[] }
  | {
      readonly kind: 'tallied';
      readonly layout: number;
      readonly tallies: readonly (readonly [leaf: number, Tally & { suggested: boolean }])[];
      readonly strays: readonly Place[];
    }
  | { readonly kind: 'working'; readonly share: number }
  | { readonly kind: 'device'; readonly device: Device; readonly failure: Phrase | null }
  | { readonly kind: 'batches'; readonly jobs: Job[]; readonly paused: boolean }
  | { readonly kind: 'reopened' }
  | { readonly kind: 'open'; readonly book: number }
  | { readonly kind: 'problem'; readonly message: Phrase | string };
