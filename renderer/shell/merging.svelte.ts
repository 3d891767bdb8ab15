// The offer to merge a file that is a copy of one of the library's books.
import pLimit from 'p-limit';
import { mayHoldWork } from '../../core/text/work-files';
import type { Download } from '../../engine/api';
import { app } from './app.svelte';
import { engine, type Result } from './engine';
import { t } from './words';

export type Offer = NonNullable<Result<'mergeOffer'>>;

/** To merge the file, to open it as a book of its own, to open ours alone, or none of these. */
export type Answer = 'merge' | 'apart' | 'ours' | 'none';

class Merging {
  offered = $state.raw<{ offer: Offer; mayOpenApart: boolean; answer(given: Answer): void }>();
  /** A merge that was just made, which its book is to show. */
  made = $state.raw<Offer>();

  /** The engine keeps one offer for each window. */
  private readonly inTurn = pLimit(1);

  /** No progress is shown while the scholar is being asked. */
  private async ask(offer: Offer, mayOpenApart: boolean): Promise<Answer> {
    const { work } = app;
    const given = await new Promise<Answer>((answer) => {
      [this.offered, app.work] = [{ offer, mayOpenApart, answer }, null];
    });
    [this.offered, app.work] = [undefined, work];
    return given;
  }

  private async accept(offer: Offer): Promise<void> {
    if (!(await app.attempt(() => engine.merge(offer.token).then(() => true), 'Merging'))) return;
    app.go('book', offer.book);
    app.say(t('Merged. One Undo takes it all back.'));
    this.made = offer;
  }

  /** Offers a file to one book, or else to the book that it is a copy of. It is `apart` if there is none. */
  offer(file: Download, book?: number): Promise<Answer> {
    return this.inTurn(async () => {
      const offer = await engine.mergeOffer(file, book);
      if (!offer) return 'apart';
      const answer = await this.ask(offer, book === undefined);
      if (answer === 'merge') await this.accept(offer);
      if (answer === 'ours') app.go('book', offer.book);
      await engine.dropMergeOffer();
      return answer;
    });
  }

  /** Offers each copy among some files, and gives the files that are still to be opened. */
  async sift<File extends Download>(files: readonly File[]): Promise<File[]> {
    const left: File[] = [];
    for (const file of files)
      if (!mayHoldWork(file.name) || (await this.offer(file)) === 'apart') left.push(file);
    return left;
  }
}

export const merging = new Merging();
