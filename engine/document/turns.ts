import pLimit from 'p-limit';
import type { Command } from '../../core/edits/command';
import type { Made, Outcome } from '../../core/edits/outcome';
import { phraseOf, Refusal } from '../../core/messages/refusal';
import { OutOfDate } from '../library/journal';
import { isSqliteError } from '../library/sqlite';
import type { Unsaved } from './events';
import { FinalVolumes } from './final';

/** What became of a command. One that is `unsaved` is kept, and tried again before any later change. */
export type CommandResult =
  Pick<Made, 'cursor' | 'moved'> | Exclude<Outcome, Made> | { readonly unsaved: true };

export interface Sent {
  readonly command: Command;
  /** A command that is sent again with its token, as after a crash, is carried out once. */
  readonly token: string | null;
}

interface Book {
  title(): string;
  /** Called at the start of each turn. */
  catchUp(): void;
  carryOut(sent: Sent): Promise<CommandResult>;
  unsavedChanged(unsaved: Unsaved): void;
  failed(error: unknown): void;
  /** Called whenever some work has ended. */
  rested(): void;
}

/** Takes a book's changes one at a time and in order, and keeps those that the library could not take. */
export class Turns {
  unsaved: Unsaved = null;
  private readonly queue = pLimit(1);
  private waiting: Sent[] = [];
  private working = 0;

  constructor(private readonly book: Book) {}

  get isIdle(): boolean {
    return this.working + this.waiting.length === 0;
  }

  private async counted<T>(work: () => Promise<T>): Promise<T> {
    this.working++;
    try {
      return await work();
    } finally {
      this.working--;
      this.book.rested();
    }
  }

  /** Runs short work once all that was asked for earlier is done. Nothing else changes the book meanwhile. */
  take<T>(work: () => T | Promise<T>): Promise<T> {
    return this.counted(() => this.queue(() => (this.book.catchUp(), work())));
  }

  /** Runs long work once all that was asked for earlier is done. Later keys do not wait for it. */
  alongside<T>(work: () => T | Promise<T>): Promise<T> {
    return this.counted(() => this.take(() => undefined).then(work));
  }

  /** A turn for a change that is not a key's. It never overtakes an unsaved command. */
  changing<T>(work: () => T | Promise<T>): Promise<T> {
    return this.take(async () => {
      if ('unsaved' in (await this.flush()))
        throw new Refusal(
          '{0}: some edits are not saved; retry or discard them first',
          this.book.title(),
        );
      return work();
    });
  }

  send(sent: Sent): Promise<CommandResult> {
    return this.take(() => (this.waiting.push(sent), this.flush(sent)));
  }

  /** Tries the unsaved commands again, or gives them up. */
  retry({ discarding }: { discarding: boolean }): Promise<CommandResult> {
    return this.take(() => {
      if (discarding) this.waiting = [];
      return this.flush();
    });
  }

  /** Carries out the commands that wait, oldest first, as far as the library will take them. Only in a turn. */
  async flush(asked?: Sent): Promise<CommandResult> {
    const { book } = this;
    let [result, unsaved]: [CommandResult, Unsaved] = [{}, null];
    try {
      for (let next; (next = this.waiting[0]); this.waiting.shift()) {
        // The window that sent an earlier command is no longer waiting for its result.
        const isEarlier = next !== asked;
        result = await book.carryOut(next).catch((error: unknown) => {
          // A question now would be taken for one about the later change.
          if (!(isEarlier && error instanceof FinalVolumes)) throw error;
          book.failed(error);
          return {};
        });
        if (isEarlier && ('objection' in result || 'obstacles' in result))
          book.failed(
            new Refusal(
              '{0}: an unsaved edit was not made, because it clashes with an earlier one',
              book.title(),
            ),
          );
      }
    } catch (error) {
      if (!(error instanceof OutOfDate || isSqliteError(error))) {
        this.waiting.shift();
        throw error;
      }
      result = { unsaved: true };
      unsaved = { count: this.waiting.length, cause: phraseOf(error) };
    } finally {
      if (this.unsaved ?? unsaved) book.unsavedChanged(unsaved);
      this.unsaved = unsaved;
    }
    return result;
  }
}
