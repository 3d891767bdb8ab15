// Gathers the spellings of one name, as an index does.
import type { Fold } from './folding';
import { unitsOf } from './units';

export interface Spelt<Place> {
  /** The commonest first, and of two as common the earlier. */
  readonly spellings: readonly string[];
  /** In the order given. */
  readonly places: readonly Place[];
}

/** One entry for all the places whose words differ only in the forms of their characters. */
export function bySpelling<Place extends { readonly text: string }>(
  places: Iterable<Place>,
  fold: Fold,
): Spelt<Place>[] {
  type Entry = { counts: Map<string, number>; places: Place[] };
  const [byText, byStandard] = [new Map<string, Entry>(), new Map<string, Entry>()];
  for (const place of places) {
    const { text } = place;
    if (!byText.has(text)) {
      const standard = unitsOf(text).map(fold.standardOf).join('');
      if (!byStandard.has(standard)) byStandard.set(standard, { counts: new Map(), places: [] });
      byText.set(text, byStandard.get(standard)!);
    }
    const entry = byText.get(text)!;
    entry.counts.set(text, (entry.counts.get(text) ?? 0) + 1);
    entry.places.push(place);
  }
  return Array.from(byStandard.values(), ({ counts, places }) => ({
    spellings: [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!),
    places,
  }));
}
