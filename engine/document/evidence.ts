// What the references say of an open book. Answers are kept by the words that they are about, so no
// decision has one sought again, and an emendation only those of its own segment.
import { LRUCache } from 'lru-cache';
import type { SegmentRef } from '../../core/edits/runs';
import type { Way } from '../../core/references/elsewhere';
import type { Surrounded } from '../../core/references/matching';
import { CONTEXT, surrounded } from '../../core/references/report';
import type { Testimony } from '../../core/references/testimony';
import { sliced } from '../../core/structure/cutting';
import { sha256 } from '../files';
import type { Pool } from '../pool/pool';
import type { FoundParallel } from '../references/lookups';
import { consultedBy, forgivingTestifier } from '../references/serving';
import type { Consulted, Testifier } from '../references/testimony';
import type { Document } from './document';

export interface ReferenceHost {
  index(): string;
  pool(): Pool;
  failed(error: unknown): void;
}

/** Segments, each of about a paragraph. */
const MOST_KEPT = 50_000;

const keyOf = ({ before, units, after }: Surrounded): string =>
  sha256([before, units, after].map((part) => part.join('')).join('\n'));

/** The answer for each text. Only those that are not kept are asked for, and any may be missing. */
async function remembered<T extends Surrounded, A extends object>(
  kept: LRUCache<string, A>,
  texts: readonly T[],
  ask: (texts: T[]) => Promise<(A | undefined)[]>,
): Promise<(A | undefined)[]> {
  const keys = texts.map(keyOf);
  const answers = keys.map((key) => kept.get(key));
  const missing = [...keys.keys()].filter((nth) => !answers[nth]);
  if (missing.length === 0) return answers;
  (await ask(missing.map((nth) => texts[nth]!))).forEach((answer, at) =>
    kept.set(keys[missing[at]!]!, (answers[missing[at]!] = answer)),
  );
  return answers;
}

/** It holds for one state of the references, and is replaced when they change. */
export class Evidence {
  /** Undefined where there are no references. */
  readonly testifier: Testifier | undefined;
  private readonly consulted: Consulted | undefined;
  private parallels: { fold: unknown; kept: LRUCache<string, FoundParallel[]> } | undefined;

  constructor(
    private readonly document: Document,
    private readonly host: ReferenceHost,
  ) {
    this.consulted = consultedBy(document.db, document.id, host.index());
    if (!this.consulted) return;
    const ask = forgivingTestifier(this.consulted, host.pool(), host.failed);
    const kept = new LRUCache<string, Testimony>({ max: MOST_KEPT });
    this.testifier = (texts) => remembered(kept, texts, ask);
  }

  get exists(): boolean {
    return this.consulted !== undefined;
  }

  private textOf({ at, block, cut }: SegmentRef) {
    const { blocks } = this.document.state;
    const whole = block.passages[cut.passage]!;
    const near = [blocks[at - 1], block, blocks[at + 1]].map((one) => one?.passages ?? []);
    const { before, after } = surrounded(near.flat(), near[0]!.length + cut.passage);
    const passage = sliced(whole, cut.from, cut.to);
    const own = (from: number, to: number) => whole.units.slice(Math.max(from, 0), to);
    return {
      ...{ passage, units: passage.units },
      before: [...before, ...own(cut.from - CONTEXT, cut.from)].slice(-CONTEXT),
      after: [...own(cut.to, cut.to + CONTEXT), ...after].slice(0, CONTEXT),
    };
  }

  /** For each segment, in its own gaps. */
  async parallelsIn(segments: readonly SegmentRef[]): Promise<FoundParallel[][]> {
    const { consulted, host } = this;
    if (!consulted) return segments.map(() => []);
    const { fold, editorial } = this.document.state;
    if (this.parallels?.fold !== fold)
      this.parallels = { fold, kept: new LRUCache({ max: MOST_KEPT }) };
    const texts = segments.map((segment) => this.textOf(segment));
    const found = await remembered(this.parallels.kept, texts, (some) =>
      host
        .pool()
        .run('parallels', { ...consulted, pairs: editorial.pairs, texts: some }, { pressing: true })
        .catch((error: unknown) => (host.failed(error), [])),
    );
    return texts.map(({ passage }, nth) => (passage.kind !== 'heading' && found[nth]) || []);
  }

  /** How other books mark one gap of these units, or all of them. Null if none has the words. */
  async elsewhere(units: readonly string[], gap?: number) {
    const { consulted, host } = this;
    const found = await (
      consulted && host.pool().run('elsewhere', { ...consulted, units, gap }, { pressing: true })
    )?.catch((error: unknown) => void host.failed(error));
    if (!found?.ways.length) return null;
    const stopAt = ({ stops }: Way, at: number): string =>
      (gap === undefined ? stops[at - 1] : at === gap ? stops[0] : '') ?? '';
    const spelt = (way: Way): string =>
      units
        .slice(found.from, found.to)
        .map((unit, nth) => stopAt(way, found.from + nth) + unit)
        .join('');
    return {
      sampled: found.sampled,
      ways: found.ways.map((way) => ({
        ...{ count: way.count, lines: way.lines },
        text: way.isTitle ? `《${spelt(way)}》` : spelt(way),
      })),
    };
  }
}
