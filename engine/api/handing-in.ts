// What is left to do before a book goes to its press. No call waits for the model.
import { z } from 'zod';
import type { BookState } from '../../core/edits/book-state';
import { isOpenQuery } from '../../core/spans/comments';
import { isEmendation } from '../../core/spans/span';
import type { Address, Stretch } from '../../core/text/address';
import { index } from '../../rpc/schemas';
import { placesOfUnit, rareUnitsOf } from '../document/rare-units';
import type { ShownVariant } from '../document/variants';
import { checked } from './checked';
import { cite, type Citation } from './citation';
import type { Connection } from './connection';

/** How many places there are of one kind, and the first of them. */
export interface Outstanding {
  readonly total: number;
  /** Each is cited at its end. `note` says what is open there. */
  readonly places: readonly (Citation & { readonly from: Address; readonly note?: string })[];
}

function listed(
  state: BookState,
  all: readonly (Stretch<Address> & { note?: string })[],
  most: number,
): Outstanding {
  const places = all.slice(0, most).flatMap(({ from, to, note }) => {
    const citation = cite(state, state.nearest(to));
    return citation ? { ...citation, from: state.nearest(from), note } : [];
  });
  return { total: all.length, places };
}

const readingsOf = ({ unheard }: ShownVariant): string =>
  unheard.map(({ sigla, text }) => `${sigla.join('、')}：${text || '∅'}`).join('；');

export const handingInApi = (connection: Connection) => ({
  /** The marks that have no partner, or whose pair crosses another. */
  unbalancedPairs: checked([index, index], (id, most) =>
    connection.inTurn(id, ({ document: { state } }) =>
      listed(
        state,
        state.pairs.flagged().map((at) => ({ from: at, to: at })),
        most,
      ),
    ),
  ),

  openQueries: checked([index, index], (id, most) =>
    connection.inTurn(id, ({ document: { state } }) => {
      const queries = state.spans.all.flatMap((span) =>
        isOpenQuery(span) ? { ...span, note: span.text } : [],
      );
      return listed(state, queries, most);
    }),
  ),

  /** Each is printed as （誤）〔正〕, since nothing else would tell of it. */
  unexplainedEmendations: checked([index, index], (id, most) =>
    connection.inTurn(id, ({ document: { state } }) => {
      const bare = state.spans.all
        .filter(isEmendation)
        .filter((one) => !one.silent && !one.collation);
      return listed(state, bare, most);
    }),
  ),

  undecidedVariants: checked([index, index], (id, most) =>
    connection.alongside(id, async ({ document, variants }): Promise<Outstanding> => {
      await variants.renew();
      const open = variants.undecided(most);
      const first = open.first.map((one) => ({
        ...{ from: one.from, to: one.long ? one.from : one.to },
        note: readingsOf(one),
      }));
      return { ...listed(document.state, first, most), total: open.total };
    }),
  ),

  rareUnits: checked([index], (id) =>
    connection.inTurn(id, ({ document }) => rareUnitsOf(document.state)),
  ),

  unitPlaces: checked([index, z.string(), index], (id, unit, most) =>
    connection.inTurn(id, ({ document: { state } }) =>
      listed(state, placesOfUnit(state, unit), most),
    ),
  ),
});
