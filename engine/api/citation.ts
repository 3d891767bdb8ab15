import type { BookState } from '../../core/edits/book-state';
import { contextOf, spell, type Context } from '../../core/marks/excerpt';
import { marksAt } from '../../core/marks/proof';
import type { Address } from '../../core/text/address';
import { citedAt } from '../../core/text/citing';

/** A gap as a line of a list. */
export interface Citation extends Context {
  readonly address: Address;
  readonly page: string | null;
  readonly marks: string;
}

export function cite(state: BookState, address: Address): Citation | null {
  const { proof, gap } = state.locate(address) ?? {};
  if (!proof || gap === undefined) return null;
  return {
    address,
    page: citedAt(proof.passage, gap),
    marks: spell(marksAt(proof, gap)),
    ...contextOf(proof, gap),
  };
}
