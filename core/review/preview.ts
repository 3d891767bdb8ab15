import { spell } from '../marks/excerpt';
import { isStop, sides, stopOf } from '../text/marks';
import { marksAt, type Marked } from '../marks/proof';
import type { StopsAtGaps } from './readings';

/** A run of text, a stop that a reading has, or one that it takes away. */
export interface PreviewPart {
  readonly text: string;
  readonly look: 'text' | 'put' | 'taken';
}

/** The text as it would stand under a reading, with `reach` units on either side. */
export function previewOf(proof: Marked, reading: StopsAtGaps, reach: number): PreviewPart[] {
  const { units } = proof.passage;
  const from = Math.max(Math.min(...reading.keys()) - reach, 0);
  const to = Math.min(Math.max(...reading.keys()) + reach, units.length);
  const pieces: PreviewPart[] = [];
  const add = (text: string, look: PreviewPart['look'] = 'text'): void => {
    if (look === 'text' && pieces.at(-1)?.look === look) text = pieces.pop()!.text + text;
    if (text) pieces.push({ text, look });
  };
  for (let gap = from + 1; gap <= to; gap++) {
    add(units[gap - 1]!);
    const [marks, stop] = [marksAt(proof, gap), reading.get(gap)];
    if (stop === undefined) {
      if (gap < to) add(spell(marks));
      continue;
    }
    const old = stopOf(marks);
    const at = old ? marks.findIndex(({ mark }) => isStop(mark)) : sides(marks)[0].length;
    add(spell(marks.slice(0, at)));
    if (old && old !== stop) add(old, 'taken');
    if (stop) add(stop, 'put');
    add(spell(marks.slice(old ? at + 1 : at)));
  }
  return pieces;
}
