// Lays the variants of several witnesses side by side.
import type { Annotated, Reading } from '../spans/annotated';
import { firstWhere } from '../text/address';
import { standardOf } from '../text/forms';
import type { Collation } from './collate';
import type { Subject } from './draft';
import { pageAt, type Text } from './text';
import type { Flag, Variant } from './variant';

export interface Collated extends Collation {
  readonly siglum: string;
}

/** A stretch of the base, in the positions of its `Text`, at which some witness differs. */
export interface Locus {
  readonly start: number;
  readonly end: number;
  /** Every witness has the base's characters, some in another form. */
  readonly form: boolean;
  /** It is one long variant, such as a lost leaf, and other loci may lie within it. */
  readonly long: boolean;
  /** It is wholly in the commentary. */
  readonly note: boolean;
  /** The witnesses that differ there. */
  readonly sigla: readonly string[];
}

/** What one witness has at a locus. Its reading is null inside a longer gap of its own. */
export interface Testimony {
  readonly siglum: string;
  readonly reading: string | null;
  readonly page: string | null;
}

export interface Entry extends Locus, Subject {
  /** The base's page. */
  readonly page: string | null;
  readonly flags: readonly Flag[];
  /** An excerpt that does not reach the locus is not among them. */
  readonly witnesses: readonly Testimony[];
  /** Those that differ from the base, each with the witnesses that share it. */
  readonly readings: readonly Reading[];
}

/** A longer variant is a locus of its own, or a lost leaf would swallow what the others have on it. */
const LONGEST_SHARED = 24;

const isLong = ({ start, end }: Pick<Locus, 'start' | 'end'>): boolean =>
  end - start > LONGEST_SHARED;
const inOrder = (a: Locus, b: Locus): number => a.start - b.start || a.end - b.end;

function joined(first: Locus, next: Locus): Locus {
  const form = first.form && next.form;
  const sigla = [first, next].flatMap((locus) => (locus.form === form ? locus.sigla : []));
  const [end, note] = [Math.max(first.end, next.end), first.note && next.note];
  return { ...first, end, form, note, sigla: [...new Set(sigla)] };
}

/** In order. Variants that overlap share a locus, and so do additions at one gap. */
export function lociOf(witnesses: readonly Collated[]): Locus[] {
  const all = witnesses
    .flatMap(({ siglum, variants }) =>
      variants.map(({ start, end, kind, note }) => ({
        ...{ start, end, note, sigla: [siglum] },
        ...{ form: kind === 'form', long: isLong({ start, end }) },
      })),
    )
    .sort(inOrder);
  const loci: Locus[] = [];
  const long = new Map<string, Locus>();
  for (const next of all) {
    const [last, key] = [loci.at(-1), `${next.start}:${next.end}`];
    if (next.long) long.set(key, joined(long.get(key) ?? next, next));
    else if (last && (next.start < last.end || inOrder(last, next) === 0))
      loci[loci.length - 1] = joined(last, next);
    else loci.push(next);
  }
  return [...loci, ...long.values()].sort(inOrder);
}

/** An excerpt says nothing of what another witness adds just beyond its ends. */
function reaches({ covers }: Collated, { start, end }: Locus): boolean {
  if (!covers) return true;
  const cover = covers[firstWhere(covers.length, (nth) => covers[nth]!.end > start)];
  return cover !== undefined && cover.start <= start && cover.start < end && end <= cover.end;
}

export function entryAt(base: Text, witnesses: readonly Collated[], locus: Locus): Entry {
  const { start, end } = locus;
  const spelt = (variants: readonly Variant[]): string => {
    let [text, at] = ['', start];
    for (const variant of variants) {
      text += base.unitsIn(at, variant.start).join('') + variant.reading;
      at = variant.end;
    }
    return text + base.unitsIn(at, end).join('');
  };
  const readings = new Map<string, Reading & { sigla: string[] }>();
  const shown: Variant[] = [];
  const speaking = witnesses.filter(
    (one) => locus.sigla.includes(one.siglum) || reaches(one, locus),
  );
  const testimonies = speaking.map(({ siglum, variants, pages }): Testimony => {
    const own: Variant[] = [];
    let lacking = false;
    for (let nth = firstWhere(variants.length, (at) => variants[at]!.end >= start); ; nth++) {
      const variant = variants[nth];
      if (!variant || variant.start > end) break;
      const isHere = variant.start === start && variant.end === end;
      const overlaps = variant.start < end && variant.end > start;
      if (isHere || (overlaps && !isLong(variant) && variant.start >= start && variant.end <= end))
        own.push(variant);
      else if (overlaps && isLong(variant) && !locus.long) lacking = true;
    }
    if (lacking && own.length === 0) return { siglum, reading: null, page: null };
    const reading = spelt(own);
    // The other witnesses' variants within a long one have loci of their own.
    const real = own.filter(
      (variant) => (variant.kind === 'form') === locus.form && isLong(variant) === locus.long,
    );
    if (real.length > 0) {
      const key = locus.form ? reading : Array.from(spelt(real), standardOf).join('');
      const isWhole = real[0]!.start === start && real[0]!.end === end && real.length === 1;
      const kind = isWhole ? real[0]!.kind : reading ? 'change' : 'omission';
      const { stands } = isWhole ? real[0]! : {};
      if (!readings.has(key))
        readings.set(key, { text: reading, kind, sigla: [], ...(stands && { stands }) });
      readings.get(key)!.sigla.push(siglum);
      shown.push(...real);
    }
    return { siglum, reading, page: real[0]?.page ?? pageAt(pages, start) };
  });
  return {
    ...locus,
    base: spelt([]),
    ...base.around(start, end, locus.note),
    page: base.pageAt(Math.min(start, base.length - 1)),
    flags: [...new Set(shown.flatMap(({ flags }) => flags))],
    witnesses: testimonies,
    readings: [...readings.values()].sort((a, b) => b.sigla.length - a.sigla.length),
  };
}

/** What a decision keeps of an entry. */
export function annotationOf({ readings, witnesses, long }: Entry, collation: string): Annotated {
  const differing = readings.flatMap(({ sigla }) => sigla);
  const agreeing = witnesses.filter(
    ({ siglum, reading }) => reading !== null && !differing.includes(siglum),
  );
  return {
    collation,
    readings,
    agreeing: agreeing.map(({ siglum }) => siglum),
    ...(long && { long }),
  };
}
