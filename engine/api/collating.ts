import { z } from 'zod';
import type { Editorial } from '../../core/editions/editorial';
import { proposalsFor } from '../../core/editions/regularise';
import type { Action } from '../../core/edits/edit';
import { renameWitness } from '../../core/edits/sigla';
import { Refusal } from '../../core/messages/refusal';
import { STANDARDS } from '../../core/text/forms';
import { simplify } from '../../core/text/simplify';
import { address, formPair, index, siglum } from '../../rpc/schemas';
import type { Variants } from '../document/variants';
import { fingerprintOfWitness, WitnessStore } from '../library/witnesses';
import { readOptions, sourcesOf } from './books';
import { checked, uploads } from './checked';
import type { Connection } from './connection';

const stretch = z.object({ from: address, to: address });

function refuseIfTaken({ witnesses }: Editorial, name: string, file: string): void {
  if (witnesses.some((witness) => witness.siglum === name))
    throw new Refusal('{0}: the book already has a witness called {1}', file, name);
}

export function collatingApi(connection: Connection) {
  const collated = <T>(id: number, use: (variants: Variants) => T): Promise<T> =>
    connection.alongside(id, async ({ variants }) => (await variants.renew(), use(variants)));

  async function change(
    id: number,
    action: Action,
    fields: (old: Editorial) => Partial<Editorial>,
  ) {
    await connection.services.books
      .get(id)
      .apply(({ editorial }) => ({ action, editorial: { ...editorial, ...fields(editorial) } }));
  }

  return {
    /** The files are one witness. It is refused if it is no edition of the book. */
    addWitness: checked([index, siglum, uploads, readOptions], (id, name, given, options) =>
      connection.work((progress, signal) =>
        connection.alongside(id, async ({ document: { db, state }, variants }) => {
          refuseIfTaken(state.editorial, name, given[0]!.name);
          const files = sourcesOf(given, options);
          const fingerprint = fingerprintOfWitness(files);
          const witness = { siglum: name, name: files[0]!.name, fingerprint };
          await variants.prepare(witness, files, { progress, signal });
          await change(id, 'witness', (editorial) => {
            refuseIfTaken(editorial, name, witness.name);
            new WitnessStore(db, id).add(new Map([[fingerprint, files]]));
            return { witnesses: [...editorial.witnesses, witness] };
          });
        }),
      ),
    ),

    /** The 校勘記 that cite it stay. */
    removeWitness: checked([index, siglum], (id, name) =>
      change(id, 'witness', ({ witnesses }) => ({
        witnesses: witnesses.filter((witness) => witness.siglum !== name),
      })),
    ),

    /** The verdicts and 校勘記 that cite it follow, in the same step of undo. */
    renameWitness: checked([index, siglum, siglum], async (id, old, name) => {
      const { reworded, left } = await connection.services.books.get(id).apply((state) => {
        const witness = state.editorial.witnesses.find((one) => one.siglum === old);
        if (!witness) throw new Refusal('{0}: the book has no such witness', old);
        if (name !== old) refuseIfTaken(state.editorial, name, witness.name);
        return renameWitness(state, old, name);
      });
      return { reworded, left };
    }),

    /** Says that two units are one character throughout the book, or takes that back. */
    pairForms: checked([index, formPair, z.boolean()], (id, pair, same) =>
      change(id, 'pair', ({ pairs }) => {
        const others = pairs.filter((old) => !pair.every((unit) => old.includes(unit)));
        return { pairs: same ? [...others, pair] : others };
      }),
    ),

    showForms: checked([index, z.boolean()], (id, shown) =>
      connection.alongside(id, ({ variants }) => variants.showForms(shown)),
    ),

    collation: checked([index], (id) => collated(id, (variants) => variants.summary)),

    /** With a step, the next undecided one that way. */
    variant: checked([index, stretch, z.literal([0, 1, -1])], (id, near, step) =>
      collated(id, (variants) => (step ? variants.beyond(near, step) : variants.at(near))),
    ),

    /** With no standard, for the one that the book was last regularised to. */
    regularForms: checked([index, z.enum(STANDARDS).nullable()], (id, asked) =>
      connection.inTurn(id, ({ document: { state } }) => {
        const { base, editorial, spans } = state;
        const standard = asked ?? editorial.standard ?? 'taiwan';
        const simplified = (form: string): string => simplify([form])[0]!;
        return {
          standard,
          proposals: proposalsFor(base.passages, standard, simplified, editorial, spans.all),
        };
      }),
    ),

    /** These take the place of whatever was regularised before. */
    regularise: checked(
      [index, z.array(formPair), z.enum(STANDARDS).optional()],
      (id, regularised, standard) => change(id, 'regularise', () => ({ regularised, standard })),
    ),
  };
}
