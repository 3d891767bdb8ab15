// The base text as the library and the book file keep it. `docs/reference/files.md` describes it.
import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import { MARKS } from '../../core/text/marks';
import { ID_STEP } from '../../core/text/address';
import { numberUnits, type Block } from '../../core/text/blocks';
import { EMPTY_GAP, type Passage, type Place, type SourceGap } from '../../core/text/book';
import { LAYERS } from '../../core/text/layers';
import { index } from '../../rpc/schemas';

/** A part ends once its lines are this long. */
const PART_LENGTH = 2 ** 23;
const LONGEST_PART = 2 ** 29;

const gapFields = z.object({
  trailing: z.string(),
  marks: z.array(z.object({ mark: z.enum(MARKS), spelling: z.string(), start: index, end: index })),
  between: z.string(),
  leading: z.string(),
  page: z.string(),
  pageFirst: z.boolean(),
  sealed: z.boolean(),
  dharani: z.boolean(),
  pause: z.enum(['caesura', 'line', 'stanza', 'part']),
  line: z.string(),
});

/** A passage, with its notes inside it. A field that has its usual value is left out. */
const storedPassage = z.object({
  kind: z.enum(['paragraph', 'heading', 'note']),
  file: index,
  /** A string where each unit is one code point. */
  text: z.union([z.string().min(1), z.array(z.string().min(1)).min(1)]),
  /** The unit, start and end of each that does not just follow the one before it in the source. */
  jumps: z.array(index),
  get gaps() {
    return z.array(
      gapFields.partial().extend({ gap: index, notes: z.array(storedPassage).optional() }),
    );
  },
  level: z.int().positive().optional(),
  verse: z.boolean().optional(),
  tune: z.string().optional(),
  layer: z.enum(LAYERS).optional(),
  certainty: z.number().optional(),
  page: z.string().optional(),
  line: z.string().optional(),
  brackets: z.tuple([z.string(), z.string()]).optional(),
});
type Stored = z.infer<typeof storedPassage>;

function stored(block: Block, passage: Passage): Stored {
  const { kind, file, units, starts, ends, level, verse, tune, certainty, page, line } = passage;
  const jumps: number[] = [];
  units.forEach((unit, at) => {
    const follows = starts[at] === ends[at - 1] && ends[at] === starts[at]! + unit.length;
    if (!follows) jumps.push(at, starts[at]!, ends[at]!);
  });
  const gaps = Array.from(passage.gaps, ([gap, { notes, marks, ...fields }]) => ({
    gap,
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value)),
    ...(marks.length > 0 && { marks: [...marks] }),
    ...(notes.length > 0 && { notes: notes.map((note) => stored(block, block[note]!)) }),
  }));
  const text = units.join('');
  return {
    ...{ kind, file, text: [...text].length === units.length ? text : [...units], jumps, gaps },
    ...{ level: level ?? undefined, verse: verse || undefined, tune, certainty },
    ...{
      page: page ?? undefined,
      line,
      layer: passage.layer,
      brackets: kind === 'note' ? [...passage.brackets] : undefined,
    },
  };
}

export function* partsOf(blocks: readonly Block[]): Generator<Uint8Array> {
  let part = '';
  for (const block of blocks) {
    part += `${JSON.stringify(stored(block, block[0]!))}\n`;
    if (part.length < PART_LENGTH && block !== blocks.at(-1)) continue;
    yield gzipSync(part, { level: 3 });
    part = '';
  }
}

const NO_GAPS: Passage['gaps'] = new Map();

class Loader {
  private nextId = ID_STEP;
  // One string for each distinct unit, or a long book would hold millions.
  private readonly interned = new Map<string, string>();

  private readonly intern = (unit: string): string =>
    this.interned.get(unit) ?? (this.interned.set(unit, unit), unit);

  /** Adds a passage and then its notes to a block, and returns its index there. */
  private add(block: Passage[], { text, jumps, ...one }: Stored, parent: Place | null): number {
    const at = block.length++;
    const units = [...text].map(this.intern);
    const [starts, ends] = [new Uint32Array(units.length), new Uint32Array(units.length)];
    for (let [unit, jump] = [0, 0]; unit < units.length; unit++) {
      const jumped = jumps[jump] === unit;
      starts[unit] = jumped ? jumps[jump + 1]! : (ends[unit - 1] ?? 0);
      ends[unit] = jumped ? jumps[(jump += 3) - 1]! : starts[unit]! + units[unit]!.length;
    }
    const gaps = new Map<number, SourceGap>();
    for (const { gap, notes, ...fields } of one.gaps.sort((a, b) => a.gap - b.gap)) {
      if (gap > units.length || gaps.has(gap)) throw new RangeError('a gap is out of place');
      const indexes = notes?.map((note) => this.add(block, note, { passage: at, gap }));
      gaps.set(gap, { ...EMPTY_GAP, ...fields, notes: indexes ?? EMPTY_GAP.notes });
    }
    block[at] = {
      ...{ level: null, verse: false, page: null, brackets: ['', ''], ...one },
      ...{ units, ids: new Float64Array(units.length), starts, ends, parent },
      gaps: gaps.size > 0 ? gaps : NO_GAPS,
    };
    return at;
  }

  block(paragraph: Stored): Block {
    const block: Passage[] = [];
    this.add(block, paragraph, null);
    this.nextId = numberUnits(block, this.nextId);
    return block;
  }
}

/** Text that comes from outside the library is `checked`, and throws if it is malformed. */
export function blocksIn(parts: Iterable<Uint8Array>, { checked }: { checked: boolean }): Block[] {
  const loader = new Loader();
  return [...parts].flatMap((part) =>
    gunzipSync(part, { maxOutputLength: LONGEST_PART })
      .toString()
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line) as Stored)
      .map((paragraph) => loader.block(checked ? storedPassage.parse(paragraph) : paragraph)),
  );
}
