// Whatever moves a book's addresses yields one mapping, and every edit goes through it.
import { contextOf, spell, type Context } from '../marks/excerpt';
import type { PlacedMark } from '../marks/proof';
import type { Span } from '../spans/span';
import type { Address } from '../text/address';
import { pageAt } from '../text/citing';
import type { BookState } from './book-state';
import { spanOf, type Change, type Edit } from './edit';
import { located, subjectOf } from './selection';

/** No two addresses, and no two spans, go to one. Null is for what finds no place. */
export interface Mapping {
  address(old: Address): Address | null;
  span(old: Span): Span | null;
}

/** The edit as it would have been made in the other text. It may be left with nothing to do. */
export function mapped<E extends Edit>(edit: E, mapping: Mapping): E {
  const gaps = edit.gaps.flatMap((change) => {
    const address = mapping.address(change.address);
    return address === null ? [] : { ...change, address };
  });
  const spans = edit.spans
    .map(({ before, after }): Change<Span> => ({
      before: before && mapping.span(before),
      after: after && mapping.span(after),
    }))
    .filter((change) => spanOf(change));
  return { ...edit, gaps, spans };
}

/** A decision or a span that a mapping did not carry over as it was, as a line of a list. */
export interface Displaced extends Context {
  /** It found no place, went to a neighbour, or is an emendation that the new text has made its own. */
  readonly fate: 'lost' | 'moved' | 'adopted';
  readonly address: Address;
  readonly page: string | null;
  readonly marks: string;
  readonly span: Span | null;
  readonly subject: string;
}

export function displacedAt(
  state: BookState,
  near: Address,
  fate: Displaced['fate'],
  what: Span | readonly PlacedMark[],
): Displaced {
  const address = state.nearest(near);
  const { proof, gap } = located(state, address);
  const place = { fate, address, page: pageAt(proof.passage, gap), ...contextOf(proof, gap) };
  return 'kind' in what
    ? { ...place, marks: '', span: what, subject: subjectOf(state, what) }
    : { ...place, marks: spell(what), span: null, subject: '' };
}
