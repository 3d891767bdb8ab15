// Where an open book's witnesses differ from it. This is a cache: only the scholar's verdicts are stored.
import { setImmediate } from 'node:timers/promises';
import {
  entryAt,
  lociOf,
  type Collated,
  type Entry,
  type Locus,
} from '../../core/editions/apparatus';
import { baseText, collate, type Collation } from '../../core/editions/collate';
import { regularised, type Witness } from '../../core/editions/editorial';
import type { Text } from '../../core/editions/text';
import type { SegmentRef } from '../../core/edits/runs';
import { isVerdict, type Verdict } from '../../core/edits/settling';
import type { Proof } from '../../core/marks/proof';
import { overlap, partsIn } from '../../core/spans/placing';
import type { Anchored } from '../../core/spans/span';
import {
  addressBefore,
  addressOf,
  firstWhere,
  type Address,
  type Stretch,
} from '../../core/text/address';
import { passagesOf } from '../../core/text/blocks';
import { languageOf } from '../../core/text/script';
import { readBook } from '../../formats/source';
import { WitnessStore } from '../library/witnesses';
import type { Document } from './document';

type Placed = Locus & Stretch<Address>;

export interface Shown extends Entry, Stretch<Address> {
  readonly verdict: (Verdict & Anchored) | null;
}

interface Found {
  /** What it was made from, other than the witnesses. */
  readonly basis: string;
  readonly base: Text;
  readonly collations: Map<string, Collation>;
}

/** A key moves on from a variant in this order. */
const inOrder = (a: Stretch, b: Stretch): number => a.from - b.from || a.to - b.to;

export class Variants {
  /** Whether the places that differ only in form are among the loci. */
  forms = false;
  private found: Found | undefined;
  /** The base, the witnesses and the loci as they were last laid side by side. */
  private laid: Text | undefined;
  private witnesses: Collated[] = [];
  private loci: Placed[] = [];
  private long: Placed[] = [];
  private made = '';
  private work: Promise<unknown> = Promise.resolve();

  /** `changed` is called whenever the loci are new. */
  constructor(
    private readonly document: () => Document,
    private readonly changed: () => void,
  ) {}

  /** An address outlasts a split or a join, so only what moves text in or out of a note bears on the result. */
  private get basis(): string {
    const { state, editorial } = this.document();
    const notes = state.spans.all.filter(({ kind }) => kind === 'note' || kind === 'inline');
    return JSON.stringify([editorial.pairs, notes]);
  }

  /** The base as it now is, with whatever has been collated against it. */
  current(): Found {
    const { basis } = this;
    if (this.found?.basis === basis) return this.found;
    const { state, editorial } = this.document();
    const base = baseText(
      passagesOf(state.blocks.map(({ passages }) => passages)),
      editorial.pairs,
    );
    return (this.found = { basis, base, collations: new Map() });
  }

  /** Resolves once the loci are those of the book as it is. Edits are taken between two witnesses. */
  renew(): Promise<void> {
    const renewed = this.work.then(async () => {
      for (;;) {
        const { witnesses } = this.document().editorial;
        if (witnesses.length === 0)
          return void (this.made && this.lay(witnesses, (this.found = undefined)));
        const found = this.current();
        const next = witnesses.find(({ fingerprint }) => !found.collations.has(fingerprint));
        if (!next) return this.lay(witnesses, found);
        const { db, id } = this.document();
        const { passages } = readBook(new WitnessStore(db, id).files(next.fingerprint));
        found.collations.set(next.fingerprint, collate(found.base, passages));
        await setImmediate();
      }
    });
    this.work = renewed.catch(() => undefined);
    return renewed;
  }

  private lay(witnesses: readonly Witness[], found: Found | undefined): void {
    const made = found ? JSON.stringify([found.basis, witnesses, this.forms]) : '';
    if (made === this.made) return;
    this.made = made;
    this.witnesses = witnesses.map(({ siglum, fingerprint }) => ({
      siglum,
      ...found!.collations.get(fingerprint)!,
    }));
    this.laid = found?.base;
    this.loci = lociOf(this.witnesses)
      .filter(({ form }) => this.forms || !form)
      .map((locus) => {
        const { book } = found!.base;
        const [first, last] = found!.base.edgesOf(locus);
        const to = addressOf(book[last.passage]!, last.gap);
        return {
          ...locus,
          from: locus.start < locus.end ? addressBefore(book[first.passage]!, first.gap) : to,
          to,
        };
      })
      .sort(inOrder);
    this.long = this.loci.filter(({ long }) => long);
    this.changed();
  }

  /** A verdict holds only while it has heard every witness that differs there. */
  private verdictOn(locus: Placed): Shown['verdict'] {
    const heard = ({ readings = [] }: Verdict): boolean =>
      locus.sigla.every((siglum) => readings.some(({ sigla }) => sigla.includes(siglum)));
    return (
      this.document()
        .state.spans.touching(locus)
        .filter(isVerdict)
        .find((span) => overlap(span, locus) && !span.long === !locus.long && heard(span)) ?? null
    );
  }

  private touching({ from, to }: Stretch<Address>): Placed[] {
    const { loci } = this;
    let first = firstWhere(loci.length, (nth) => loci[nth]!.from >= from);
    // Short loci never overlap, so only the last of them can reach in from before.
    for (let short = 0; first > 0 && short < 2; first--) short += Number(!loci[first - 1]!.long);
    const near = loci.slice(
      first,
      firstWhere(loci.length, (nth) => loci[nth]!.from > to),
    );
    return [...near.filter(({ long }) => !long), ...this.long].filter(
      (locus) => locus.from <= to && locus.to >= from,
    );
  }

  /** A segment's proof as a window shows it: regularised, and with the undecided variants as suggested remarks. */
  dress({ block, cut }: SegmentRef): Proof {
    const proof = regularised(this.document().editorial, block.proofs[cut.passage]!);
    if (this.loci.length === 0) return proof;
    const suggested = this.touching({
      from: addressOf(proof.passage, cut.from),
      to: addressOf(proof.passage, cut.to),
    })
      .filter((locus) => !this.verdictOn(locus))
      .flatMap(({ from, to, long }) =>
        partsIn(block.passages, {
          kind: 'variant',
          collation: '',
          long,
          from,
          to,
          origin: 'transfer',
          state: 'suggested',
        }),
      )
      .flatMap(([index, part]) => (index === cut.passage ? part : []));
    return { ...proof, remarks: [...proof.remarks, ...suggested] };
  }

  private show(locus: Placed | undefined): Shown | null {
    if (!locus) return null;
    const simplified = languageOf(this.laid!.book) === 'zh-Hans';
    const entry = entryAt(this.laid!, this.witnesses, locus);
    return { ...entry, simplified, from: locus.from, to: locus.to, verdict: this.verdictOn(locus) };
  }

  /** The variant over just this stretch, or else the shortest that holds its end or begins there. */
  at(stretch: Stretch<Address>): Shown | null {
    const { proof, gap = 0 } = this.document().state.locate(stretch.to) ?? {};
    const next =
      proof && gap < proof.passage.units.length ? addressBefore(proof.passage, gap) : stretch.to;
    const near = [
      ...this.touching({ from: stretch.to, to: stretch.to }),
      ...this.touching({ from: next, to: next }),
    ];
    return this.show(
      near.find((locus) => inOrder(locus, stretch) === 0) ??
        near.find(({ long }) => !long) ??
        near[0],
    );
  }

  /** The nearest undecided variant beyond a stretch, round the book and back. */
  beyond(stretch: Stretch<Address>, step: 1 | -1): Shown | null {
    const { loci } = this;
    const first = firstWhere(
      loci.length,
      (nth) => inOrder(loci[nth]!, stretch) >= Math.max(step, 0),
    );
    for (let nth = 0; nth < loci.length; nth++) {
      const locus = loci.at((step > 0 ? first + nth : first - 1 - nth) % loci.length)!;
      if (!this.verdictOn(locus)) return this.show(locus);
    }
    return null;
  }

  get summary() {
    const { witnesses, pairs } = this.document().editorial;
    const countsOf = (siglum: string) => {
      const { variants = [] } = this.witnesses.find((own) => own.siglum === siglum) ?? {};
      const forms = variants.filter(({ kind }) => kind === 'form').length;
      return { variants: variants.length - forms, forms };
    };
    return {
      witnesses: witnesses.map(({ siglum, name }) => ({ siglum, name, ...countsOf(siglum) })),
      pairs,
      forms: this.forms,
      places: this.loci.length,
      undecided: this.loci.filter((locus) => !this.verdictOn(locus)).length,
    };
  }
}
