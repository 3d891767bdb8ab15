import { LONGEST_NAME } from '../../core/decode/names';
import { Phrases, SECTION_UNITS } from '../../core/decode/phrases';
import { Terms } from '../../core/decode/terms';
import type { Usage } from '../../core/decode/usage';
import type { BookState } from '../../core/edits/book-state';
import { refsOf } from '../../core/edits/runs';
import { teachesName } from '../../core/spans/names';
import type { Span } from '../../core/spans/span';
import { gapsWithin, indexAt, placeOf, type Address } from '../../core/text/address';
import type { Telling } from '../models/punctuator';

/** As the source was read, so that no regrouping changes it. Empty if it runs into another passage. */
function unitsOf({ read }: BookState, span: Span): readonly string[] {
  const { passages } = read[indexAt(read, span.from)]!;
  const [start, end] = [placeOf(passages, span.from), placeOf(passages, span.to)];
  if (!start || start.passage !== end?.passage) return [];
  const { from, to } = gapsWithin(passages[start.passage]!, span);
  return passages[start.passage]!.units.slice(from, to);
}

/** What the segments of an open book tell each other, and the names that its scholar has decided. */
export class BookUsage {
  /** Rises with every change. */
  changes = 0;
  private readonly told = new Map<Address, Telling>();
  private readonly titles = new Terms();
  private readonly names = new Terms();
  /** What each span that teaches a name added to `names`. */
  private readonly taught = new Map<string, Int32Array>();
  /** For each segment, those of its section. */
  private sections: Map<Address, readonly Address[]> | undefined;
  private latest: { section: readonly Address[]; phrases: Phrases } | undefined;

  constructor(private readonly fold: (unit: string) => number) {}

  /** Replaces what a segment tells. */
  tell(key: Address, telling?: Telling): void {
    for (const { word, weight } of this.told.get(key)?.titles ?? []) this.titles.add(word, -weight);
    for (const { word, weight } of telling?.titles ?? []) this.titles.add(word, weight);
    if (telling) this.told.set(key, telling);
    else this.told.delete(key);
    this.latest = undefined;
    this.changes++;
  }

  /** These segments are no more. */
  regrouped(gone: readonly Address[]): void {
    for (const key of gone) this.tell(key);
    this.sections = undefined;
  }

  /** Counts the names of spans that came and went. Returns the segments that this bears on. */
  teach(state: BookState, came: readonly Span[], went: readonly Span[] = []): Address[] {
    const turned = new Terms();
    const count = (word: Int32Array, span: Span, times: number): void => {
      const step = span.state === 'confirmed' ? times : -times;
      const weight = this.names.add(word, step);
      if (Math.sign(weight) !== Math.sign(weight - step)) turned.add(word, 1);
    };
    const nameOf = ({ from, to }: Span): string => `${from} ${to}`;
    for (const span of went.filter(teachesName)) {
      const word = this.taught.get(nameOf(span));
      if (this.taught.delete(nameOf(span))) count(word!, span, -1);
    }
    for (const span of came.filter(teachesName)) {
      const word = Int32Array.from(unitsOf(state, span), this.fold);
      if (word.length === 0 || word.length > LONGEST_NAME) continue;
      this.taught.set(nameOf(span), word);
      count(word, span, 1);
    }
    if (turned.isEmpty) return [];
    this.changes++;
    return [...this.told].flatMap(([key, { keys }]) => (turned.in(keys).length > 0 ? key : []));
  }

  private sectionsOf({ blocks }: BookState): Map<Address, readonly Address[]> {
    const sections = new Map<Address, readonly Address[]>();
    let [section, units] = [[] as Address[], 0];
    for (const { key, cut } of blocks.flatMap((block, at) => refsOf(block, at))) {
      if (cut.passage === 0 && units >= SECTION_UNITS) [section, units] = [[], 0];
      section.push(key);
      sections.set(key, section);
      units += cut.to - cut.from;
    }
    return sections;
  }

  /** Nothing until the segment has told its own part. */
  of(state: BookState, key: Address): Usage | undefined {
    const { told, titles, names } = this;
    if (!told.has(key)) return undefined;
    const section = (this.sections ??= this.sectionsOf(state)).get(key)!;
    if (this.latest?.section !== section)
      this.latest = {
        section,
        phrases: new Phrases(section.flatMap((one) => told.get(one) ?? [])),
      };
    return { phrases: this.latest.phrases, own: told.get(key)!, titles, names };
  }
}
