// The layers of a 注疏 edition: the classic, its commentary, the subcommentary, and the sound glosses.
import { glossesIn } from './glosses';

export const LAYERS = ['經', '注', '疏', '音義'] as const;
export type Layer = (typeof LAYERS)[number];

/** The layer that a note's opening words name. */
export function layerNamedBy(text: string): Layer | undefined {
  if (/^○?(?:[疏䟽疎]|[注註傳传]?(?:正[義义]|[釋释])曰)/.test(text)) return '疏';
  if (/^○?(?:音[義义]|[釋释]文)/.test(text)) return '音義';
  return undefined;
}

/** A note is in the layer that it names. Failing that it is commentary, or more of the commentary that it is on. */
export function layerOfNote(units: readonly string[], parent: Layer): Layer {
  if (parent === '疏' || parent === '音義') return parent;
  const named = layerNamedBy(units.slice(0, 5).join(''));
  return named ?? (glossesIn(units[0] === '○' ? units.slice(1) : units).length > 0 ? '音義' : '注');
}

/** Gives a layer to each note of a paragraph that has one. The paragraph comes first, and its notes follow. */
export function withNotesLayered<T extends { units: readonly string[]; layer?: Layer }>(
  passages: T[],
): T[] {
  const layer = passages[0]?.layer;
  if (!layer) return passages;
  return passages.map((one, at) =>
    at === 0 ? one : { ...one, layer: layerOfNote(one.units, layer) },
  );
}
