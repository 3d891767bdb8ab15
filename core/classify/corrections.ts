// The scholar's labels. They belong to an item's wording, since its marks may change at any time.
import { MARK_SPELT } from '../text/marks';
import type { ClassifierManifest } from '../model/manifest';
import type { Item, Verdict } from './items';

export type Texts = Pick<Item, 'text' | 'pair' | 'before' | 'after'>;
/** By group. For a per-token model, by the character's place in the wording. */
export type Labels = Readonly<Record<string, string>>;

export interface Correction {
  readonly item: Texts;
  readonly labels: Labels;
}

/** The same for two items only if they are alike to the last mark. Libraries store it. */
export const keyOf = ({ text, pair, before, after }: Texts): string =>
  JSON.stringify({
    text,
    pair: pair || undefined,
    before: before || undefined,
    after: after || undefined,
  });

const isWording = (characters: readonly string[], at: number): boolean =>
  MARK_SPELT.has(characters[at]!)
    ? /^\d\d$/.test(`${characters[at - 1]}${characters[at + 1]}`)
    : characters[at]!.trim() !== '';

/** A text without marks or spaces. The point in 3.5 is no mark. */
const bare = (text = ''): string =>
  Array.from(text)
    .filter((_, at, characters) => isWording(characters, at))
    .join('');

/** For each character, its place in the wording, or null for a mark or a space. */
export function placesOf(text: string): (string | null)[] {
  let place = 0;
  return Array.from(text).map((_, at, all) => (isWording(all, at) ? String(place++) : null));
}

const wordings = new WeakMap<Texts, string>();

/** Remembered, because a whole file is looked up again after each correction. */
export function wordingOf(item: Texts): string {
  if (!wordings.has(item))
    wordings.set(item, `${bare(item.text) || item.text}\n${bare(item.pair)}`);
  return wordings.get(item)!;
}

/** Splitting or joining paragraphs changes only how far a context reaches. */
function inOneContext(one: Texts, other: Texts): boolean {
  const [a, b, c, d] = [bare(one.before), bare(other.before), bare(one.after), bare(other.after)];
  return (a.endsWith(b) || b.endsWith(a)) && (c.startsWith(d) || d.startsWith(c));
}

/**
 * For each item, the corrections that hold for it, the weakest first. `made` is oldest first.
 * Each follows its wording, and gives way to one that was made on exactly the item.
 */
export function correctionsOf<C extends Correction>(
  items: readonly Texts[],
  made: readonly C[],
): C[][] {
  const byWording = new Map<string, C[]>();
  for (const one of made)
    byWording.set(wordingOf(one.item), [...(byWording.get(wordingOf(one.item)) ?? []), one]);
  return items.map((item) => {
    const alike = byWording.get(wordingOf(item)) ?? [];
    return [
      ...alike.filter((one) => keyOf(one.item) !== keyOf(item) && inOneContext(one.item, item)),
      ...alike.filter((one) => keyOf(one.item) === keyOf(item)),
    ];
  });
}

export const isLabelOf = (
  { head, groups, labels }: ClassifierManifest,
  group: string,
  label: string,
): boolean =>
  labels.includes(label) && (head === 'tokens' ? /^\d+$/.test(group) : groups.includes(group));

export const merged = (corrections: readonly Correction[]): Labels =>
  Object.fromEntries(corrections.flatMap(({ labels }) => Object.entries(labels)));

/** The verdict with the scholar's labels in place of the model's. Its scores stay the model's. */
export function withCorrections(
  { head, groups, labels }: ClassifierManifest,
  verdict: Verdict,
  corrections: Labels,
): Verdict {
  if (Object.keys(corrections).length === 0) return verdict;
  const applies = (group: string, otherwise: boolean): boolean =>
    corrections[group] === undefined ? otherwise : corrections[group] !== labels[0];
  switch (head) {
    case 'single':
      return { ...verdict, label: corrections[''] ?? verdict.label };
    case 'multi':
      return {
        ...verdict,
        labels: groups.filter((group) => applies(group, verdict.labels!.includes(group))),
      };
    case 'tokens': {
      const places = placesOf(verdict.text);
      return {
        ...verdict,
        tags: verdict.tags!.map((tag, at) => corrections[places[at] ?? ''] ?? tag),
      };
    }
    case 'aspects': {
      const aspects = Object.entries(verdict.aspects!).map(([group, aspect]) => {
        const label = applies(group, true) ? (corrections[group] ?? aspect.label) : null;
        return [group, { ...aspect, label }] as const;
      });
      return { ...verdict, aspects: Object.fromEntries(aspects) };
    }
  }
}
