import { Refusal } from '../messages/refusal';
import { overlap } from '../spans/placing';
import type { Remark, Span } from '../spans/span';
import {
  addressAfter,
  addressBefore,
  addressOf,
  placeOf,
  type Address,
  type Stretch,
} from '../text/address';
import type { Block } from '../text/blocks';
import type { BookState, Located } from './book-state';

export function located(state: BookState, address: Address): Located {
  const found = state.locate(address);
  if (!found) throw new Refusal('the book has no gap at address {0}', address);
  return found;
}

export const addressIn = ({ proof, gap }: Located): Address => addressOf(proof.passage, gap);

const isEnd = ({ proof, gap }: Located): boolean => gap === proof.passage.units.length;

/**
 * The gaps before a selection's first unit and after its last, or one gap twice if it has none.
 * Undefined unless it lies in one note, or has both its ends in the main text.
 */
export function selected(
  state: BookState,
  stretch: Stretch<Address>,
): Stretch<Located> | undefined {
  let [from, to] = [located(state, stretch.from), located(state, stretch.to)];
  if (from.proof === to.proof) return from.gap <= to.gap ? { from, to } : undefined;
  if (from.proof.index > 0 || to.proof.index > 0 || from.block > to.block) return undefined;
  const main = (block: number) => ({ block, proof: state.blocks[block]!.proofs[0]! });
  while (isEnd(from) && from.block < to.block) from = { ...main(from.block + 1), gap: 0 };
  while (to.gap === 0 && to.block > from.block)
    to = { ...main(to.block - 1), gap: main(to.block - 1).proof.passage.units.length };
  return { from, to };
}

export const isPoint = ({ from, to }: Stretch<Located>): boolean =>
  from.proof === to.proof && from.gap === to.gap;

/** The addresses that keep a span on the selected units. */
export const anchorsOf = (selection: Stretch<Located>): Stretch<Address> =>
  isPoint(selection)
    ? { from: addressIn(selection.from), to: addressIn(selection.from) }
    : {
        from: addressBefore(selection.from.proof.passage, selection.from.gap),
        to: addressAfter(selection.to.proof.passage, selection.to.gap - 1),
      };

/** The part of the selection in each of its passages. */
export const partsOf = (state: BookState, { from, to }: Stretch<Located>) =>
  Array.from({ length: to.block + 1 - from.block }, (_, nth) => {
    const block = from.block + nth;
    const proof = state.blocks[block]!.proofs[from.proof.index]!;
    return {
      ...{ block, proof, from: nth === 0 ? from.gap : 0 },
      to: block === to.block ? to.gap : proof.passage.units.length,
    };
  });

/** The spans of a kind that share a character with the selection. */
export function overlapped(state: BookState, selection: Stretch<Located>, kind: Remark['kind']) {
  const found = partsOf(state, selection).flatMap((part) =>
    part.proof.remarks.filter((remark) => remark.kind === kind && overlap(remark, part)),
  );
  return [...new Set(found.map(({ stored }) => stored))];
}

/** Whether a span holds just the selection. */
export function isOver(state: BookState, span: Span, { from, to }: Stretch<Located>): boolean {
  const [start, end] = [state.locate(span.from), state.locate(span.to)];
  return (
    start?.proof === from.proof &&
    start.gap === from.gap &&
    end?.proof === to.proof &&
    end.gap === to.gap
  );
}

const MOST_QUOTED = 16;

/** The text between two addresses of some blocks. More than `most` units are cut short. */
function quoted(
  blockAt: (address: Address) => Block,
  stretch: Stretch<Address>,
  most: number,
): string {
  const [from, to] = [stretch.from, stretch.to].map((address) => {
    const block = blockAt(address);
    const place = placeOf(block, address);
    return place && { units: block[place.passage]!.units, gap: place.gap };
  });
  if (!from || !to) return '';
  if (from.units === to.units && to.gap - from.gap <= most)
    return from.units.slice(from.gap, to.gap).join('');
  const half = MOST_QUOTED / 2;
  return [
    from.units.slice(from.gap, from.gap + half),
    to.units.slice(Math.max(to.gap - half, 0), to.gap),
  ]
    .map((units) => units.join(''))
    .join('…');
}

export const baseSubjectOf = (
  state: BookState,
  stretch: Stretch<Address>,
  most = MOST_QUOTED,
): string => quoted((address) => state.blockAt(address).layout.base(), stretch, most);

/** The words that name a span in a message or a list. An emendation's are those that it replaced. */
export function subjectOf(
  state: BookState,
  span: Stretch<Address> & { kind?: Span['kind'] },
): string {
  return span.kind === 'emendation'
    ? baseSubjectOf(state, span)
    : quoted((address) => state.blockAt(address).passages, span, MOST_QUOTED);
}
