import type { Step } from '../../core/edits/book-state';
import type { Action, Edit } from '../../core/edits/edit';
import { segmentsOver, type SegmentRef } from '../../core/edits/runs';
import { movesFinals } from '../../core/edits/staging';
import { pairKind } from '../../core/text/marks';
import { Refusal } from '../../core/messages/refusal';
import { teachesName } from '../../core/marks/names';
import type { LongPair } from '../../core/marks/pairs';
import type { Chunk } from '../../core/structure/chunks';
import type { Punctuator } from '../models/punctuator';
import { unwatched, type Progress } from '../progress';
import type { Testifier } from '../references/testimony';
import type { Document } from './document';
import { Scheduler } from './scheduler';
import { Suggester } from './suggester';
import type { Views } from './views';

export interface ModelHost {
  punctuator(id: string | null): Promise<Punctuator>;
  failed(error: unknown): void;
}

/** Accepting what was offered tells the model nothing new about its neighbours, and nor does a note. */
const TELLS_NOTHING_NEW: readonly Action[] = [
  'accept',
  'acceptSentence',
  'acceptPassage',
  'acceptAbove',
  'comment',
  'keep',
  'dismiss',
  'stage',
];

const isCorrection = ({ edit: { action, gaps, spans }, relaid }: Step): boolean =>
  relaid !== undefined ||
  !TELLS_NOTHING_NEW.includes(action) ||
  gaps.some(({ after }) => !after) ||
  spans.some(({ before, after }) => [before, after].some((span) => span && teachesName(span)));

const holdsPairs = ({ before, after }: Edit['gaps'][number]): boolean =>
  [before, after].some((half) =>
    [...(half?.marks ?? []), ...(half?.answered?.marks ?? [])].some(({ mark }) => pairKind(mark)),
  );

/** The quotations of several paragraphs that a step made or unmade. */
function longPairsChangedBy({ earlier, state, relaid, edit }: Step): LongPair[] {
  if (!relaid && !edit.gaps.some(holdsPairs)) return [];
  const nameOf = ({ from, to, opener }: LongPair): string => `${from} ${to} ${opener.placed.mark}`;
  const [before, after] = [earlier.pairs.long, state.pairs.long];
  const [old, now] = [new Set(before.map(nameOf)), new Set(after.map(nameOf))];
  return [...before, ...after].filter((pair) => !old.has(nameOf(pair)) || !now.has(nameOf(pair)));
}

/** Keeps a model at work on an open book, and starts it over when the model, the settings or the references change. */
export class Suggestions {
  private starting!: Promise<Scheduler>;
  private started: Scheduler | undefined;
  private stopped = false;

  /** `suggested` is told the segments whose suggestions have changed. */
  constructor(
    private readonly document: Document,
    private readonly views: Views,
    private readonly host: ModelHost,
    private readonly testifier: () => Testifier | undefined,
    private readonly suggested: (segments: readonly SegmentRef[]) => void,
  ) {
    this.restart();
  }

  restart(): void {
    this.started?.stop();
    this.started = undefined;
    const { document, views, host, suggested } = this;
    const starting = host.punctuator(document.record.settings.model).then((punctuator) => {
      const scheduler = new Scheduler(
        views,
        new Suggester(document, punctuator, this.testifier()),
        {
          suggested,
          failed: host.failed,
        },
      );
      if (this.starting === starting && !this.stopped) this.started = scheduler;
      else scheduler.stop();
      return scheduler;
    });
    this.starting = starting;
    starting
      .then(async (scheduler) => {
        await scheduler.suggester.ready;
        if (this.started === scheduler) document.recount();
      })
      .catch((error: unknown) => this.starting === starting && !this.stopped && host.failed(error));
  }

  async suggester(): Promise<Suggester> {
    return (await this.starting).suggester;
  }

  /** These chunks have come into view. */
  seen(chunks: readonly Chunk[]): void {
    this.started?.add([], chunks);
  }

  /** The views must have taken the step already. */
  update(step: Step): void {
    const { started, views } = this;
    if (step.state.fold !== step.earlier.fold || movesFinals(step)) return this.restart();
    if (!started) return;
    started.edited();
    const touched = segmentsOver(step.state, step.reaches);
    const named = started.suggester.update(step, touched);
    if (isCorrection(step))
      started.corrected([...touched.map(({ key }) => views.chunkAt(key)), ...views.cutBy(step)]);
    started.add(named.map((key) => views.chunkAt(key)));
    // Such a quotation bears on all the text between its ends.
    if (started.suggester.isReady)
      started.add(longPairsChangedBy(step).flatMap((pair) => views.over(pair)));
  }

  /** Resolves once these chunks have no work left that was asked for. */
  async reach(chunks: readonly Chunk[]): Promise<void> {
    await (await this.starting).reach(chunks);
  }

  /** Whether a chunk's suggestions agreed with its decisions already, and with `current` with all the rest. */
  async refresh(chunk: Chunk, current: boolean): Promise<boolean> {
    return (await this.starting).refresh(chunk, current);
  }

  /**
   * Resolves once every gap has its suggestion. With `current`, they are those that the source, the
   * decisions, the settings and the model give, whatever was on a screen before.
   */
  async settle(current: boolean, progress: Progress = unwatched): Promise<void> {
    for (let settled = false, passes = 0; !settled; passes++) {
      const [scheduler, { chunks }] = [await this.starting, this.views];
      settled = true;
      for (const [at, chunk] of chunks.entries()) {
        if (!current) await this.reach([chunk]);
        else if (!(await this.refresh(chunk, true))) settled = false;
        await progress(passes > 0 ? 1 : (at + 1) / chunks.length);
      }
      if (this.stopped) throw new Refusal('cancelled');
      settled &&= this.started === scheduler && this.views.chunks === chunks;
    }
  }

  stop(): void {
    this.stopped = true;
    this.started?.stop();
    this.started = undefined;
  }
}
