import { z } from 'zod';
import { contextOf, spell } from '../../core/marks/excerpt';
import { marksAt } from '../../core/marks/proof';
import { anchorsIn } from '../../core/text/address';
import { citedAt } from '../../core/text/citing';
import { unitsOf } from '../../core/text/units';
import { index } from '../../rpc/schemas';
import { indexOfNames, placesOfName } from '../document/name-index';
import { checked } from './checked';
import type { Connection } from './connection';

/** Neither call waits for the model. Each lists the `most` first of all that it counts. */
export const namingApi = (connection: Connection) => ({
  /** The names that hold some text, in either script. */
  nameIndex: checked([index, z.string(), index], (id, holding, most) =>
    connection.inTurn(id, ({ document }) => {
      const folded = (text: string): string =>
        unitsOf(text)
          .map((unit) => `<${document.state.fold.keyOf(unit)}>`)
          .join('');
      const wanted = folded(holding);
      const entries = indexOfNames(document).filter(
        ({ text }) => !wanted || folded(text).includes(wanted),
      );
      return { total: entries.length, entries: entries.slice(0, most) };
    }),
  ),

  namePlaces: checked([index, z.string(), index], (id, text, most) =>
    connection.inTurn(id, ({ document }) => {
      const found = placesOfName(document, text);
      const places = found.slice(0, most).map(({ proof, name }) => {
        return {
          ...anchorsIn(proof.passage, name),
          text: name.text,
          state: name.state,
          page: citedAt(proof.passage, name.from + 1),
          before: contextOf(proof, name.from).before + spell(marksAt(proof, name.from)),
          after: spell(marksAt(proof, name.to)) + contextOf(proof, name.to).after,
        };
      });
      return { total: found.length, places };
    }),
  ),
});
