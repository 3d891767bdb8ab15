import type { AuthorId } from '../../core/spans/span';
import { app } from './app.svelte';
import { engine, listen, type Result } from './engine';
import { questions } from './questions.svelte';
import { t } from './words';

/** This library's author, and the others that it knows. */
class Authors {
  all = $state.raw<Result<'authors'>>([]);
  readonly own = $derived(this.all.at(0));

  constructor() {
    // A book file brings its authors when it is opened, or merged into the book that is open.
    listen((event) => {
      const isEdit = event.kind === 'marked' && event.edited;
      if (isEdit || ['connected', 'reopened', 'opened'].includes(event.kind)) void this.load();
    });
  }

  async load(): Promise<void> {
    const all = await engine.authors().catch(() => this.all);
    if (JSON.stringify(all) !== JSON.stringify(this.all)) this.all = all;
  }

  /** Whether it was saved. An empty name is not. */
  async rename(name: string): Promise<boolean> {
    const saved =
      name.trim() && (await app.attempt(() => engine.nameAuthor(name).then(() => true)));
    await this.load();
    return Boolean(saved);
  }
}

export const authors = new Authors();

/** Asks for the scholar's name, unless the library has it. False if they would not give it. */
export async function askAuthorName(): Promise<boolean> {
  await authors.load();
  return Boolean(authors.own?.name) || questions.ask({ kind: 'name' });
}

export const nameOf = (id: AuthorId | null | undefined): string =>
  authors.all.find((author) => author.id === id)?.name ||
  t(id === authors.own?.id ? 'Me' : 'Unnamed');

export type Byline = (id: AuthorId | null | undefined) => string;

/** What to show beside each piece of a list. It is nothing where all is the scholar's, or all of unknown hand. */
export function bylinesAmong(work: readonly { readonly author?: AuthorId | null }[]): Byline {
  const isPlain =
    work.every(({ author }) => author === authors.own?.id) || work.every(({ author }) => !author);
  return isPlain || !authors.own ? () => '' : nameOf;
}
