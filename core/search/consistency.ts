// Finds the phrases that a book punctuates in more than one way.
//
// Gaps are grouped by the unit on each side. A group whose marks disagree is split again by one more
// unit before or after, for as long as it still disagrees, and is reported once its gaps share enough
// text. Titles and quoted words are sought apart, since their marks stand outside the phrase.
import { Terms } from '../decode/terms';
import { isPunctuated } from '../marks/house-style';
import { pairingOf } from '../marks/pairs';
import { isAnswered, marksAt, reviewOf, type Proof } from '../marks/proof';
import { isStop, pairKind, stopOf, type PairKind } from '../text/marks';
import { essenceOf, markingOver, waysOf, type Way } from './ways';

/** The lengths of a phrase that stands between stops somewhere. */
const [SHORTEST, LONGEST] = [3, 6];
/** Any other needs so many units around a gap that the scholar or the source has settled. */
const AROUND_SETTLED = 4;
/** Where all is suggested, it needs so many on each side. */
const BESIDE_SUGGESTED = 3;
/** The shortest phrase that is expected to have its pair everywhere. A title of one unit takes the next with it. */
const SHORTEST_PAIRED: Record<PairKind, number> = { title: 2, quote: 4 };
const LONGEST_PAIRED = 16;

export interface Inconsistency {
  readonly phrase: string;
  readonly ways: readonly Way[];
  /** Whether places that the scholar has confirmed disagree among themselves. */
  readonly confirmed: boolean;
}

interface Text {
  readonly proof: Proof;
  readonly keys: Int32Array;
  /** Whether it shows the source's own punctuation. */
  readonly isPrinted: boolean;
  /** The number of its first gap, counted through the book. */
  readonly first: number;
}

/** A gap of one of a phrase's places, and what it has there. */
interface Site {
  readonly text: Text;
  readonly gap: number;
  readonly way: string;
}

interface Dispute {
  readonly sites: readonly Site[];
  /** The units of the phrase on each side of a site. */
  readonly before: number;
  readonly after: number;
  /** At how many of its places it stands between stops. */
  readonly apart: number;
  /** Whether it is about a pair around the phrase. */
  readonly isPaired: boolean;
}

const isKnown = ({ proof, isPrinted }: Text, gap: number): boolean =>
  isPrinted || proof.decisions.has(gap) || isAnswered(proof, gap);
/** A pair may be confirmed while the rest of its gaps is not. */
const isConfirmed = ({ text: { proof }, gap }: Site): boolean =>
  proof.decisions.get(gap)?.review === 'confirmed' ||
  marksAt(proof, gap).some((placed) => reviewOf(proof, gap, placed) === 'confirmed');
const isSettled = (site: Site): boolean => site.text.isPrinted || isConfirmed(site);
const disagree = (sites: readonly Site[]): boolean =>
  sites.some(({ way }) => way !== sites[0]!.way);

const showsSource = (proof: Proof): boolean =>
  isPunctuated(proof.passage) &&
  [...proof.passage.gaps.keys()].some((gap) =>
    marksAt(proof, gap).some(({ mark, origin }) => origin === 'source' && isStop(mark)),
  );

/** The groups that have the same unit so far from their gaps, and still disagree. */
function splitBy(sites: readonly Site[], offset: number): Site[][] {
  const groups = new Map<number, Site[]>();
  for (const site of sites) {
    const key = site.text.keys[site.gap + offset];
    if (key !== undefined && !groups.get(key)?.push(site)) groups.set(key, [site]);
  }
  return [...groups.values()].filter(disagree);
}

function* disputesAmong(sites: Site[], before: number, after: number): Generator<Dispute> {
  const length = before + after;
  if (length >= SHORTEST) {
    const apart = sites.filter(
      ({ text: { proof }, gap }) =>
        (gap === before || stopOf(marksAt(proof, gap - before))) &&
        stopOf(marksAt(proof, gap + after)),
    ).length;
    if (
      apart > 0 ||
      (length === AROUND_SETTLED && sites.some(isSettled)) ||
      Math.min(before, after) === BESIDE_SUGGESTED
    )
      yield { sites, before, after, apart, isPaired: false };
  }
  if (length === LONGEST) return;
  for (const group of splitBy(sites, after)) yield* disputesAmong(group, before, after + 1);
  // Growing backwards only at first reaches each phrase by one path.
  if (after > 1) return;
  for (const group of splitBy(sites, -before - 1)) yield* disputesAmong(group, before + 1, after);
}

function* disputedGaps(texts: readonly Text[]): Generator<Dispute> {
  const sites: Site[] = [];
  for (const text of texts)
    for (let gap = 1; gap < text.keys.length; gap++) {
      const marks = marksAt(text.proof, gap);
      if (isKnown(text, gap)) sites.push({ text, gap, way: marks[0] ? essenceOf(marks) : '' });
    }
  for (const group of splitBy(sites, -1))
    for (const pair of splitBy(group, 0)) yield* disputesAmong(pair, 1, 1);
}

/** A place within a longer pair of the kind says nothing: 孝經 in 《孝經問》 is another title. */
function* disputedPairs(texts: readonly Text[], kind: PairKind): Generator<Dispute> {
  const pairs = texts.map(({ proof }) =>
    pairingOf(proof)
      .pairs.filter(({ opener }) => pairKind(opener.placed.mark) === kind)
      .map(({ opener, closer }) => ({ from: opener.gap, to: closer.gap })),
  );
  const phrases = new Terms();
  texts.forEach(({ keys }, nth) => {
    for (const { from, to } of pairs[nth]!) {
      const phrase = keys.subarray(from, kind === 'title' ? Math.max(to, from + 2) : to);
      if (phrase.length >= SHORTEST_PAIRED[kind] && phrase.length <= LONGEST_PAIRED)
        phrases.add(phrase, 1);
    }
  });
  const places = new Map<string, { sites: Site[]; after: number }>();
  texts.forEach((text, nth) => {
    for (const { from, to } of phrases.in(text.keys)) {
      const met = pairs[nth]!.filter((pair) => pair.from < to && from < pair.to);
      const own = met.find((pair) => pair.from === from && pair.to <= to);
      if (!isKnown(text, to) || (!own && met.length > 0)) continue;
      const key = text.keys.subarray(from, to).join();
      if (!places.has(key)) places.set(key, { sites: [], after: to - from });
      places.get(key)!.sites.push({ text, gap: from, way: own ? String(own.to - from) : '' });
    }
  });
  for (const { sites, after } of places.values())
    if (disagree(sites) && sites.some(isSettled))
      yield { sites, before: 0, after, apart: 0, isPaired: true };
}

/** 2 where confirmed places disagree, 1 where some are confirmed and agree, and otherwise 0. */
function gravityOf({ sites }: Dispute): number {
  const confirmed = sites.filter(isConfirmed);
  return Number(confirmed.length > 0) + Number(disagree(confirmed));
}

/**
 * The scholar's own disagreements first, and then the commonest. One that tells nothing that an earlier
 * one has not is left out. `keys` holds each passage's folded units.
 */
export function inconsistencies(
  proofs: readonly Proof[],
  keys: readonly Int32Array[],
): Inconsistency[] {
  let gaps = 0;
  const texts = proofs.flatMap((proof, nth): Text[] => {
    const first = gaps;
    gaps += keys[nth]!.length + 1;
    if (proof.passage.kind === 'heading') return [];
    return [{ proof, keys: keys[nth]!, isPrinted: showsSource(proof), first }];
  });
  const disputes = [
    ...disputedPairs(texts, 'title'),
    ...disputedPairs(texts, 'quote'),
    ...disputedGaps(texts),
  ]
    .map((dispute) => ({ ...dispute, gravity: gravityOf(dispute) }))
    .sort(
      (a, b) =>
        b.gravity - a.gravity ||
        b.sites.length - a.sites.length ||
        Number(b.isPaired) - Number(a.isPaired) ||
        b.apart - a.apart ||
        Math.min(b.before, b.after) - Math.min(a.before, a.after),
    );

  const reported = new Uint8Array(gaps);
  return disputes.flatMap(({ sites, before, after, isPaired, gravity }) => {
    if (!isPaired && sites.every(({ text, gap }) => reported[text.first + gap])) return [];
    const edge = Number(!isPaired);
    for (const { text, gap } of sites)
      reported.fill(1, text.first + gap - before + edge, text.first + gap + after + 1 - edge);
    const { text, gap } = sites[0]!;
    const units = text.proof.passage.units.slice(gap - before, gap + after);
    const markings = sites.map(({ text, gap }) =>
      markingOver(text.proof, gap - before, gap + after),
    );
    return { phrase: units.join(''), ways: waysOf(units, markings), confirmed: gravity === 2 };
  });
}
