import { paragraphsOf, sourceGap, type Passage, type Place } from '../text/book';

/** A note on a line of its own is read as a paragraph in brackets. */
function isNote(passage: Passage): boolean {
  const [first, last] = [sourceGap(passage, 0), sourceGap(passage, passage.units.length)];
  return (
    passage.kind === 'note' ||
    (/[（(]/.test(first.between + first.leading) && /[）)]/.test(last.trailing + last.between))
  );
}

/** A book's units in reading order, each note where it interrupts. */
export class Strand {
  readonly keys: Int32Array;
  /** For each position, the passage that it is in. */
  readonly passages: Uint32Array;
  private readonly units: Uint32Array;
  /** For each passage, the place here of each of its units. */
  readonly positions: Uint32Array[];
  /** The positions of the main text. */
  readonly main: Int32Array;
  private readonly notes: boolean[];

  constructor(passages: readonly Passage[], fold: (unit: string) => number) {
    const size = passages.reduce((sum, { units }) => sum + units.length, 0);
    [this.keys, this.passages, this.units] = [
      new Int32Array(size),
      new Uint32Array(size),
      new Uint32Array(size),
    ];
    this.positions = passages.map(({ units }) => new Uint32Array(units.length));
    let at = 0;
    const read = (index: number): void => {
      const passage = passages[index]!;
      for (let unit = 0; unit <= passage.units.length; unit++) {
        sourceGap(passage, unit).notes.forEach(read);
        if (unit === passage.units.length) return;
        [this.keys[at], this.passages[at], this.units[at]] = [
          fold(passage.units[unit]!),
          index,
          unit,
        ];
        this.positions[index]![unit] = at++;
      }
    };
    for (const [index] of paragraphsOf(passages)) read(index!);
    this.notes = passages.map(isNote);
    const main = new Int32Array(size);
    let count = 0;
    for (let position = 0; position < size; position++)
      if (!this.inNote(position)) main[count++] = position;
    this.main = main.subarray(0, count);
  }

  inNote(position: number): boolean {
    return this.notes[this.passages[position]!] ?? false;
  }

  /** The gap before the unit at a position. */
  before(position: number): Place {
    return { passage: this.passages[position]!, gap: this.units[position]! };
  }
}
