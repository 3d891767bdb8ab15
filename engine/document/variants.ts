// Where an open book's witnesses differ from it. This is a cache: only the scholar's verdicts are stored.
import type { Reading } from '../../core/spans/annotated';
import type { Witness } from '../../core/editions/editorial';
import type { Step } from '../../core/edits/book-state';
import { spanOf } from '../../core/edits/edit';
import type { SegmentRef } from '../../core/edits/runs';
import { isVerdict, type Ruling } from '../../core/edits/settling';
import type { Proof } from '../../core/marks/proof';
import { Refusal } from '../../core/messages/refusal';
import { overlap, partsIn } from '../../core/spans/placing';
import type { Anchored, Span } from '../../core/spans/span';
import {
  addressOf,
  afterId,
  beforeId,
  firstWhere,
  idAt,
  isSupplied,
  type Address,
  type Stretch,
} from '../../core/text/address';
import type { SourceFile } from '../../formats/source';
import {
  inOrder,
  type PlacedEntries,
  type CollationOrder,
  type PlacedEntry,
} from '../jobs/collating';
import type { Jobs, Watch } from '../jobs/jobs';
import { unwatched } from '../progress';
import type { Document } from './document';

export interface ShownVariant extends PlacedEntry {
  readonly verdict: (Ruling & Anchored) | null;
  /** The readings that the verdict has not heard of, or all of them where there is none. */
  readonly unheard: readonly Reading[];
}

const NONE: PlacedEntries = { entries: [], counts: new Map() };

/** An address outlasts a split or a join, so only what moves text in or out of a note bears on a collation. */
const movesText = ({ kind }: Span): boolean => kind === 'note' || kind === 'inline';

/** A witness that only joins others in a reading brings nothing new. */
function unheardBy(verdict: Ruling | null, { readings }: PlacedEntry): readonly Reading[] {
  const heard = verdict?.readings ?? [];
  const adopted = verdict?.kind === 'emendation' ? verdict.reading : undefined;
  const isHeard = ({ text, sigla }: Reading): boolean =>
    text === adopted ||
    heard.some((old) => old.text === text || old.sigla.some((siglum) => sigla.includes(siglum)));
  return readings.filter((reading) => !isHeard(reading));
}

export class Variants {
  /** Whether the places that differ only in form are among the entries. */
  private forms = false;
  private apparatus = NONE;
  private long: readonly PlacedEntry[] = [];
  /** The collation that was last asked for, with all that it depends on. */
  private latest: { basis: string; done: Promise<void>; stop: AbortController } | undefined;
  /** One that was made for a witness before it was added. */
  private prepared: { basis: string; apparatus: PlacedEntries } | undefined;
  private stopped = false;

  /** `changed` is called whenever the windows must draw the variants again. */
  constructor(
    private readonly document: Document,
    private readonly host: { readonly jobs: Jobs; failed(error: unknown): void },
    private readonly changed: () => void,
  ) {}

  private orderFor(witnesses = this.document.state.editorial.witnesses) {
    const { editorial, spans } = this.document.state;
    const order: CollationOrder = { witnesses, pairs: editorial.pairs, forms: this.forms };
    return { order, basis: JSON.stringify([order, spans.all.filter(movesText)]) };
  }

  private show(apparatus: PlacedEntries): void {
    if (apparatus === this.apparatus) return;
    [this.apparatus, this.long] = [apparatus, apparatus.entries.filter(({ long }) => long)];
    this.changed();
  }

  private async collate(order: CollationOrder, basis: string, signal: AbortSignal): Promise<void> {
    if (order.witnesses.length === 0) return this.show(NONE);
    if (this.prepared?.basis === basis) return this.show(this.prepared.apparatus);
    const job = { name: 'collate', id: this.document.id, order } as const;
    this.show(await this.host.jobs.run(job, { progress: unwatched, signal }));
  }

  /** Resolves once the entries are those of the book as it is. Edits are taken meanwhile. */
  async renew(): Promise<void> {
    for (;;) {
      if (this.stopped) throw new Refusal('cancelled');
      const { order, basis } = this.orderFor();
      if (this.latest?.basis !== basis) {
        this.latest?.stop.abort();
        const stop = new AbortController();
        this.latest = { basis, stop, done: this.collate(order, basis, stop.signal) };
      }
      const { latest } = this;
      try {
        await latest.done;
        if (this.latest === latest) return;
      } catch (error) {
        if (latest.stop.signal.aborted) continue;
        this.latest = undefined;
        throw error;
      }
    }
  }

  /** The text is drawn first. */
  renewSoon(): void {
    setImmediate(() =>
      this.renew().catch((error: unknown) => this.stopped || this.host.failed(error)),
    );
  }

  update({ edit }: Step): void {
    const spans = edit.spans.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
    // A dismissed variant changes no proof, and yet it must leave the page.
    if (spans.some((span) => isVerdict(span) && span.state === 'rejected')) this.changed();
    if (edit.editorial ?? edit.spans.map(spanOf).some(movesText)) this.renewSoon();
  }

  showForms(shown: boolean): Promise<void> {
    this.forms = shown;
    return this.renew();
  }

  /** Collates a witness that is about to be added, and refuses one that is no edition of the book. */
  async prepare(witness: Witness, added: readonly SourceFile[], watch: Watch): Promise<void> {
    const { order, basis } = this.orderFor([...this.document.state.editorial.witnesses, witness]);
    const job = { name: 'collate', id: this.document.id, order: { ...order, added } } as const;
    this.prepared = { basis, apparatus: await this.host.jobs.run(job, watch) };
  }

  private shown(entry: PlacedEntry): ShownVariant {
    const verdicts = this.document.state.spans
      .touching(entry)
      .filter(isVerdict)
      .filter((span) => overlap(span, entry) && !span.long === !entry.long)
      .map((verdict) => ({ verdict, unheard: unheardBy(verdict, entry) }))
      .sort((a, b) => a.unheard.length - b.unheard.length);
    return { ...entry, ...(verdicts[0] ?? { verdict: null, unheard: entry.readings }) };
  }

  private readonly isOpen = (entry: PlacedEntry): boolean => {
    const { verdict, unheard } = this.shown(entry);
    return !verdict || unheard.length > 0;
  };

  private touching({ from, to }: Stretch<Address>): PlacedEntry[] {
    const { entries } = this.apparatus;
    let first = firstWhere(entries.length, (nth) => entries[nth]!.from >= from);
    // Short entries never overlap, so only the last of them can reach in from before.
    for (let short = 0; first > 0 && short < 2; first--) short += Number(!entries[first - 1]!.long);
    const near = entries.slice(
      first,
      firstWhere(entries.length, (nth) => entries[nth]!.from > to),
    );
    return [...near.filter(({ long }) => !long), ...this.long].filter(
      (entry) => entry.from <= to && entry.to >= from,
    );
  }

  /** A segment's proof, with the undecided variants as suggested remarks. */
  addedTo({ block, cut }: SegmentRef): Proof {
    const proof = block.proofs[cut.passage]!;
    if (this.apparatus.entries.length === 0) return proof;
    const [from, to] = [addressOf(proof.passage, cut.from), addressOf(proof.passage, cut.to)];
    const remark = {
      kind: 'variant',
      collation: '',
      origin: 'transfer',
      state: 'suggested',
    } as const;
    const suggested = this.touching({ from, to })
      .filter(this.isOpen)
      .flatMap(({ from, to, long }) => partsIn(block.passages, { ...remark, long, from, to }))
      .flatMap(([index, part]) => (index === cut.passage ? part : []));
    return { ...proof, remarks: [...proof.remarks, ...suggested] };
  }

  /** The addresses of the base text that the gap at an address stands for, its own first. */
  private sidesOf(address: Address): Address[] {
    const { proof, gap = 0 } = this.document.state.locate(address) ?? {};
    if (!proof) return [address];
    const { ids, units } = proof.passage;
    const emended = proof.remarks
      .filter(({ kind, from, to }) => kind === 'emendation' && from <= gap && gap <= to)
      .map(({ stored }) => stored.to);
    const own = [
      ...(gap > 0 ? [afterId(ids[gap - 1]!)] : []),
      ...(gap < units.length ? [beforeId(ids[gap]!)] : []),
    ];
    return [address, ...emended, ...own].filter((one) => !isSupplied(idAt(one)));
  }

  /** The variant over just this stretch, or else the shortest that holds its end or begins there. */
  at(stretch: Stretch<Address>): ShownVariant | null {
    const near = this.sidesOf(stretch.to).flatMap((at) => this.touching({ from: at, to: at }));
    const entry =
      near.find((one) => inOrder(one, stretch) === 0) ?? near.find(({ long }) => !long) ?? near[0];
    return entry ? this.shown(entry) : null;
  }

  /** The nearest undecided variant beyond a stretch, round the book and back. */
  beyond(stretch: Stretch<Address>, step: 1 | -1): ShownVariant | null {
    const { entries } = this.apparatus;
    const first = firstWhere(
      entries.length,
      (nth) => inOrder(entries[nth]!, stretch) >= Math.max(step, 0),
    );
    for (let nth = 0; nth < entries.length; nth++) {
      const entry = entries.at((step > 0 ? first + nth : first - 1 - nth) % entries.length)!;
      if (this.isOpen(entry)) return this.shown(entry);
    }
    return null;
  }

  /** How many variants are undecided, and the `most` first of them. */
  undecided(most: number): { total: number; first: ShownVariant[] } {
    const open = this.apparatus.entries.filter(this.isOpen);
    return { total: open.length, first: open.slice(0, most).map((entry) => this.shown(entry)) };
  }

  get summary() {
    const { witnesses, pairs } = this.document.state.editorial;
    const { entries, counts } = this.apparatus;
    return {
      witnesses: witnesses.map(({ siglum, name }) => ({
        ...{ siglum, name, variants: 0, forms: 0 },
        ...counts.get(siglum),
      })),
      pairs,
      forms: this.forms,
      places: entries.length,
      undecided: this.undecided(0).total,
    };
  }

  stop(): void {
    this.stopped = true;
    this.latest?.stop.abort();
  }
}
