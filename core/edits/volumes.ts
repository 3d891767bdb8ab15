import type { SpanIndex } from '../spans/span-index';
import type { Anchored, Stage, Staging } from '../spans/span';
import { volumesIn } from '../structure/volumes';
import { addressOf, END, indexAt, type Address, type Stretch } from '../text/address';
import { lazy } from '../text/forms';
import type { MarkedBlock } from './marked-block';

/** A 卷. It holds every address up to the next one's. */
export interface Volume extends Stretch<Address> {
  readonly title: string;
  readonly number: number;
  /** Before the heading that it is called by. */
  readonly heading: Address | undefined;
}

/** The 卷 of one state of a book, and their stages. Nothing is looked for until it is asked. */
export class Volumes {
  /** There is one for a 卷 at most, unless two have become one. The first then stands. */
  private readonly stagings: () => (Staging & Anchored)[];

  private constructor(
    private readonly found: () => (Volume & { readonly first: Address })[],
    spans: SpanIndex,
  ) {
    this.stagings = lazy(() => spans.all.filter((span) => span.kind === 'stage'));
  }

  static of(blocks: readonly MarkedBlock[], spans: SpanIndex): Volumes {
    const find = () =>
      volumesIn(blocks.map(({ passages }) => passages[0]!)).map((volume, at, all) => {
        const [{ title, number, start, heading }, next] = [volume, all[at + 1]];
        const { first } = blocks[start]!;
        const to = next ? ((blocks[next.start]!.first - 1) as Address) : END;
        const named = heading === undefined ? undefined : blocks[heading]!.passages[0]!;
        return { title, number, first, from: first, to, heading: named && addressOf(named, 0) };
      });
    return new Volumes(lazy(find), spans);
  }

  /** The same 卷, whose stages may be others. */
  withSpans(spans: SpanIndex): Volumes {
    return new Volumes(this.found, spans);
  }

  get all(): readonly Volume[] {
    return this.found();
  }

  at(address: Address): Volume {
    return this.found()[indexAt(this.found(), address)]!;
  }

  stagingsIn({ from, to }: Volume): (Staging & Anchored)[] {
    return this.stagings().filter((span) => from <= span.from && span.from <= to);
  }

  stageOf(volume: Volume): Stage {
    return this.stagingsIn(volume)[0]?.stage ?? 'first';
  }

  private readonly finals = lazy(() => {
    const marked = this.stagings().filter(({ stage }) => stage === 'final');
    const volumes = marked.map(({ from }) => this.at(from));
    return new Set(volumes.filter((volume) => this.stageOf(volume) === 'final'));
  });

  /** Those at 定稿, in order. */
  get final(): Volume[] {
    return [...this.finals()];
  }

  isFinal(address: Address): boolean {
    return this.finals().size > 0 && this.finals().has(this.at(address));
  }
}

/** What some 卷 in a row are called together. */
export const rangeTitle = (volumes: readonly Pick<Volume, 'title'>[]): string =>
  [volumes[0]!, ...volumes.slice(1).slice(-1)]
    .map(({ title }) => title.replace(/^.+?(?=[卷巻]之?第?[^卷巻]+$)/, ''))
    .join('至');
