import { z } from 'zod';
import { applyChoice, inconsistencies, occurrences, phraseOf } from '../../core/search/concordance';
import { Refusal } from '../../core/messages/refusal';
import { excerpt, pageAt, spell } from '../../core/marks/excerpt';
import { marksAt } from '../../core/marks/proof';
import { index, place } from '../../rpc/schemas';
import { sides } from '../../core/marks/typeset';
import { checked } from './checked';
import { rule } from './deciding';
import type { Connection } from './connection';

const MOST_LISTED = 2000;
const REACH = 6;

export const searchingApi = (connection: Connection) => ({
  /** Each place where a phrase occurs, whatever its marks and spelling, and how it is punctuated. */
  concordance: checked([index, z.string()], async (id, typed) => {
    const open = connection.book(id);
    const { keys, fold } = await open.keys();
    const units = phraseOf(typed)?.units ?? [];
    const found = units.length > 0 ? [...occurrences(keys, Int32Array.from(units, fold))] : [];
    const proofs = open.document.whole();
    const hits = found.slice(0, MOST_LISTED).map((start) => {
      const [proof, { gap }, end] = [proofs[start.passage]!, start, start.gap + units.length];
      const [[closing, opening], [ending, next]] = [
        sides(marksAt(proof, gap)),
        sides(marksAt(proof, end)),
      ];
      const title = opening.filter(({ mark }) => mark === '《');
      return {
        start,
        place: open.document.onSheet({ passage: start.passage, gap: end }),
        page: pageAt(proof, gap + 1),
        before:
          excerpt(proof, gap - REACH, gap) +
          spell([...closing, ...opening.filter((placed) => !title.includes(placed))]),
        phrase: spell(title) + excerpt(proof, gap, end) + spell(ending),
        after: spell(next) + excerpt(proof, end, end + REACH),
      };
    });
    return { total: found.length, length: units.length, hits };
  }),

  /** Punctuates the phrase at each of these `start`s as it is typed, in one step of undo. */
  applyChoice: checked(
    [index, z.array(place), z.string(), z.enum(['name', 'title']).nullable()],
    async (id, starts, typed, underline) => {
      const open = connection.book(id);
      const { keys, fold } = await open.keys();
      const choice = phraseOf(typed);
      if (
        !choice ||
        !starts.every(({ passage, gap }) =>
          choice.units.every((unit, at) => keys[passage]?.[gap + at] === fold(unit)),
        )
      )
        throw new Refusal(
          `${typed}: it is not the phrase that was searched for; change only its marks`,
        );
      const proofs = open.document.whole();
      return rule(
        connection,
        id,
        applyChoice(
          starts.map(({ passage, gap }) => ({ proof: proofs[passage]!, gap })),
          choice,
          underline,
        ),
      );
    },
  ),

  inconsistencies: checked([index], async (id) => {
    const open = await connection.finished(id);
    return inconsistencies(open.document.whole(), (await open.keys()).keys).slice(0, MOST_LISTED);
  }),
});
