import { LRUCache } from 'lru-cache';
import { phraseOf, type Phrase } from '../../../core/messages/refusal';
import { engine } from '../../shell/engine';

export type PageImage =
  | { readonly kind: 'unlinked' }
  | { readonly kind: 'moved'; readonly name: string }
  | { readonly kind: 'failed'; readonly cause: Phrase }
  /** The address of the image, which is null beyond the scan's ends. */
  | { readonly kind: 'page'; readonly count: number; readonly url: string | null };

/** Enough for the page in view, and for each crop of an offer. */
const MOST_KEPT = 24;

async function fetched(book: number, number: number): Promise<PageImage> {
  const page = await engine.scanImage(book, number);
  if (!page) return { kind: 'unlinked' };
  if ('moved' in page) return { kind: 'moved', name: page.moved };
  const { count, image } = page;
  const blob = image && new Blob([image.bytes as Uint8Array<ArrayBuffer>], { type: image.type });
  return { kind: 'page', count, url: blob && URL.createObjectURL(blob) };
}

/** The images of a book's scan that were last looked at. */
export class Images {
  /** Rises when the images are forgotten, so that whatever shows one asks again. */
  private forgotten = $state(0);
  private readonly kept = new LRUCache<number, Promise<PageImage>>({
    max: MOST_KEPT,
    dispose: (kept) =>
      void kept.then((page) => page.kind === 'page' && page.url && URL.revokeObjectURL(page.url)),
  });

  constructor(private readonly book: () => number) {}

  /** It never fails. What is missing is asked for again the next time. */
  of(number: number): Promise<PageImage> {
    void this.forgotten;
    const known = this.kept.get(number);
    if (known) return known;
    const image = fetched(this.book(), number).catch((error: unknown): PageImage => ({
      kind: 'failed',
      cause: phraseOf(error),
    }));
    this.kept.set(number, image);
    void image.then(({ kind }) => kind === 'page' || this.kept.delete(number));
    return image;
  }

  forget(): void {
    this.kept.clear();
    this.forgotten++;
  }
}
