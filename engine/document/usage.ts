import type { Findings, Usage } from '../../core/decode/adjustments';
import { Phrases } from '../../core/decode/phrases';
import { Teaching } from '../../core/decode/teaching';
import { Terms } from '../../core/decode/terms';
import type { BookState, Replacement, Step } from '../../core/edits/book-state';
import { refsOf } from '../../core/edits/runs';
import type { Address } from '../../core/text/address';
import { packsOf, sectionsOf } from '../suggesting/sections';

/** Which segments are read together, and which inform each other. They go by their keys. */
interface Grouping {
  readonly sections: readonly (readonly Address[])[];
  readonly places: ReadonlyMap<Address, { section: number; pack: readonly Address[] }>;
}

function groupingOf({ blocks }: BookState, window: number): Grouping {
  const sections = [...sectionsOf(blocks.flatMap((block, at) => refsOf(block, at)))];
  const places = new Map<Address, { section: number; pack: readonly Address[] }>();
  sections.forEach((segments, section) => {
    for (const pack of packsOf(segments, window).map((own) => own.map(({ key }) => key)))
      for (const key of pack) places.set(key, { section, pack });
  });
  return { sections: sections.map((segments) => segments.map(({ key }) => key)), places };
}

const proofsOf = (blocks: Replacement['before']) => blocks.flatMap(({ proofs }) => proofs);

/** What the segments of an open book tell each other, and what its scholar's work teaches them. */
export class BookUsage {
  readonly teaching: Teaching;
  private readonly findings = new Map<Address, Findings>();
  private revisions = 0;
  private grouping: Grouping | undefined;
  private latest: (Pick<Usage, 'phrases' | 'titles'> & { section: number }) | undefined;

  /** `window` is the network's, in tokens. */
  constructor(
    private state: BookState,
    private readonly window: number,
  ) {
    this.teaching = new Teaching(state.fold);
  }

  /** Rises with every change. */
  get changes(): number {
    return this.revisions + this.teaching.changes;
  }

  /** Replaces what the model found in a segment. */
  record(key: Address, findings: Findings | undefined): void {
    if (findings) this.findings.set(key, findings);
    else this.findings.delete(key);
    this.latest = undefined;
    this.revisions++;
  }

  /** Returns the segments that hold a name which the step has made, or unmade, known. */
  update({ state, changed, relaid }: Step): Address[] {
    this.state = state;
    if (relaid) this.grouping = undefined;
    for (const block of relaid?.before ?? [])
      for (const { key } of refsOf(block, 0)) this.record(key, undefined);
    const turned = this.teaching.replace(proofsOf(changed.before), proofsOf(changed.after));
    if (turned.isEmpty) return [];
    return [...this.findings].flatMap(([key, { keys }]) => (turned.in(keys).length > 0 ? key : []));
  }

  private get grouped(): Grouping {
    return (this.grouping ??= groupingOf(this.state, this.window));
  }

  /** The segments that the network reads together with one, itself included. */
  packOf(key: Address): readonly Address[] {
    return this.grouped.places.get(key)!.pack;
  }

  /** Nothing until the segment's own findings are recorded. */
  of(key: Address): Usage | undefined {
    const own = this.findings.get(key);
    if (!own) return undefined;
    const { sections, places } = this.grouped;
    const { section } = places.get(key)!;
    const findingsIn = (keys: readonly Address[]) =>
      keys.flatMap((one) => this.findings.get(one) ?? []);
    if (this.latest?.section !== section) {
      const titles = new Terms();
      for (const found of findingsIn(sections.slice(0, section + 1).flat()))
        for (const { word, weight } of found.titles) titles.add(word, weight);
      this.latest = { section, titles, phrases: new Phrases(findingsIn(sections[section]!)) };
    }
    return { ...this.latest, own, teaching: this.teaching };
  }
}
