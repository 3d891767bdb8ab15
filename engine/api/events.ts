import type { Phrase } from '../../core/messages/phrase';
import type { BookEvent } from '../document/events';
import type { Job } from '../pipelines/batch/queue';
import type { Upload } from '../models/registry';
import type { Device } from '../models/runtime';
import type { IndexStatus } from '../references/keeper';
import type { ScanCard } from '../scans/chosen-scans';

/** What the engine tells a window unasked. */
export type EngineEvent =
  | (BookEvent & { readonly book: number })
  | { readonly kind: 'working'; readonly share: number }
  | { readonly kind: 'device'; readonly device: Device; readonly failure: Phrase | null }
  | { readonly kind: 'batches'; readonly jobs: Job[]; readonly paused: boolean }
  | { readonly kind: 'references'; readonly status: IndexStatus }
  | { readonly kind: 'reopened' }
  /** Files named to the app from outside, of which the window may have to ask the encoding, or whether to merge. */
  | { readonly kind: 'undecided'; readonly files: Upload[]; readonly leftOut?: Phrase }
  /** A scan named to the app from outside, whose pages the window must ask for. */
  | { readonly kind: 'scan'; readonly scan: ScanCard }
  | { readonly kind: 'open'; readonly book: number }
  /** It belongs to the screen that is shown when it comes, unless it bears on all the scholar's work. */
  | { readonly kind: 'problem'; readonly message: Phrase; readonly everywhere?: true };
