// Keeps each unit in its layer when text is regrouped, and gives a stretch another.
import { BY_SCHOLAR, type Span } from '../spans/span';
import { beforeId } from '../text/address';
import type { Passage } from '../text/book';
import { layerOfNote, type Layer } from '../text/layers';
import type { MarkedBlock } from './marked-block';

/** The layers that the scholar asks for, by the ids of their units. */
export type Relayering = ReadonlyMap<number, Layer | undefined>;

const layerFrom = (id: number, layer: Layer | undefined): Span => ({
  ...{ kind: 'layer', layer: layer ?? null, from: beforeId(id), to: beforeId(id) },
  ...BY_SCHOLAR,
});

const firstId = ({ ids, gaps }: Passage): number =>
  Math.min(ids[0]!, gaps.get(0)?.removed?.[0] ?? Infinity);

/**
 * The spans that put the text of `blocks` in the layers that it had in `old`, or that are `asked` for.
 * `blocks` have no such span yet.
 */
export function layersFor(
  old: readonly MarkedBlock[],
  blocks: readonly MarkedBlock[],
  asked: Relayering = new Map(),
): Span[] {
  const isLayered = ({ passages }: MarkedBlock): boolean => passages.some(({ layer }) => layer);
  if (asked.size === 0 && !old.some(isLayered) && !blocks.some(isLayered)) return [];
  const homes = new Map<number, Passage>();
  for (const passage of old.flatMap(({ passages }) => passages))
    for (const id of passage.ids) homes.set(id, passage);
  const layerAt = (id: number) => (asked.has(id) ? asked.get(id) : homes.get(id)?.layer);

  function ofMain(main: Passage): Span[] {
    // A note that is now read inline has no say.
    const layer = layerAt(main.ids.find((id) => !homes.get(id)?.parent) ?? main.ids[0]!);
    return layer === main.layer ? [] : [layerFrom(main.ids[0]!, layer)];
  }

  function ofNote(note: Passage): Span[] {
    let { layer } = note;
    return Array.from(note.ids).flatMap((id, unit) => {
      const isLifted = homes.get(id)?.parent === null && layerAt(id) === '經';
      const wanted = isLifted ? layerOfNote(note.units, '經') : layerAt(id);
      if (wanted === layer) return [];
      layer = wanted;
      return layerFrom(unit === 0 ? firstId(note) : id, layer);
    });
  }

  return blocks.flatMap(({ passages }) =>
    passages.flatMap((passage) => (passage.parent ? ofNote(passage) : ofMain(passage))),
  );
}
