// How a book's segments are grouped for the model. It depends on nothing but their lengths, so a file
// and an open book of the same text are grouped alike.
import { SECTION_UNITS } from '../../core/decode/phrases';
import type { Cut } from '../../core/structure/segments';

interface HasCut {
  readonly cut: Cut;
}

/** A segment of at most so many units may share a run of the network. */
const SHORT = 46;
/** With fewer short segments than this there is little to gain, and each is read alone. */
const FEWEST = 64;

const sizeOf = ({ cut }: HasCut): number => cut.to - cut.from;

export const unitsIn = (section: readonly HasCut[]): number =>
  section.reduce((sum, segment) => sum + sizeOf(segment), 0);

/** A section is the text within which repeated phrases inform each other. No note is parted from its text. */
export function* sectionsOf<T extends HasCut>(segments: Iterable<T>): Generator<T[]> {
  let [section, units] = [[] as T[], 0];
  for (const segment of segments) {
    if (segment.cut.passage === 0 && units >= SECTION_UNITS) {
      yield section;
      [section, units] = [[], 0];
    }
    section.push(segment);
    units += sizeOf(segment);
  }
  if (section.length > 0) yield section;
}

/**
 * A run of the network costs as much as a dozen tokens, so consecutive short segments share one, of up
 * to `window` tokens. Each other segment is a pack of its own.
 */
export function packsOf<T extends HasCut>(section: readonly T[], window: number): T[][] {
  const isShort = (segment: T): boolean => sizeOf(segment) <= SHORT;
  if (section.filter(isShort).length < FEWEST) return section.map((one) => [one]);
  const packs: T[][] = [];
  let room = 0;
  for (const segment of section) {
    const tokens = sizeOf(segment) + 1;
    if (isShort(segment) && tokens <= room) packs.at(-1)!.push(segment);
    else {
      packs.push([segment]);
      room = isShort(segment) ? window - 1 : 0;
    }
    room -= tokens;
  }
  return packs;
}
