import { z } from 'zod';
import type { Editorial } from '../../core/editions/editorial';
import type { Action } from '../../core/edits/edit';
import { Refusal } from '../../core/messages/refusal';
import { proposalsFor, STANDARDS } from '../../core/text/regularise';
import { readBook } from '../../formats/source';
import { address, formPair, index, siglum } from '../../rpc/schemas';
import type { OpenBook } from '../document/open-book';
import { fingerprintOfWitness, WitnessStore } from '../library/witnesses';
import { collateWitness } from '../pipelines/collate';
import { readOptions, sourcesOf } from './books';
import { checked, uploads } from './checked';
import type { Connection } from './connection';

const stretch = z.object({ from: address, to: address });

function change(book: OpenBook, action: Action, fields: Partial<Editorial>): void {
  book.refuseIfUnsaved();
  book.apply({ action, editorial: { ...book.document.editorial, ...fields } });
}

export function collatingApi(connection: Connection) {
  const collated = <T>(id: number, use: (book: OpenBook) => T): Promise<T> =>
    connection.inTurn(id, async (book) => (await book.variants.renew(), use(book)));

  return {
    /** The files are one witness. It is refused if it is no edition of the book. */
    addWitness: checked([index, siglum, uploads, readOptions], (id, name, given, options) =>
      connection.work((progress) =>
        connection.inTurn(id, async (book) => {
          const { db, record, editorial } = book.document;
          if (editorial.witnesses.some((witness) => witness.siglum === name))
            throw new Refusal(
              '{0}: the book already has a witness called {1}',
              given[0]!.name,
              name,
            );
          const files = sourcesOf(given, options);
          const witness = {
            siglum: name,
            name: files[0]!.name,
            fingerprint: fingerprintOfWitness(files),
          };
          const { base, collations } = book.variants.current();
          const collation = collateWitness(record.title, base, {
            name: witness.name,
            passages: readBook(files).passages,
          });
          await progress(1);
          collations.set(witness.fingerprint, collation);
          new WitnessStore(db, id).add(new Map([[witness.fingerprint, files]]));
          change(book, 'witness', { witnesses: [...editorial.witnesses, witness] });
        }),
      ),
    ),

    /** The 校勘記 that cite it stay. */
    removeWitness: checked([index, siglum], (id, name) =>
      connection.inTurn(id, (book) => {
        const { witnesses } = book.document.editorial;
        change(book, 'witness', {
          witnesses: witnesses.filter((witness) => witness.siglum !== name),
        });
      }),
    ),

    /** Says that two units are one character throughout the book, or takes that back. */
    pairForms: checked([index, formPair, z.boolean()], (id, pair, same) =>
      connection.inTurn(id, (book) => {
        const others = book.document.editorial.pairs.filter(
          (old) => !pair.every((unit) => old.includes(unit)),
        );
        change(book, 'pair', { pairs: same ? [...others, pair] : others });
      }),
    ),

    showForms: checked([index, z.boolean()], (id, shown) =>
      connection.inTurn(id, (book) => ((book.variants.forms = shown), book.variants.renew())),
    ),

    collation: checked([index], (id) => collated(id, ({ variants }) => variants.summary)),

    /** With a step, the next undecided one that way. */
    variant: checked([index, stretch, z.literal([0, 1, -1])], (id, near, step) =>
      collated(id, ({ variants }) => (step ? variants.beyond(near, step) : variants.at(near))),
    ),

    regularForms: checked([index, z.enum(STANDARDS)], (id, standard) =>
      connection.inTurn(id, ({ document: { state, editorial } }) =>
        proposalsFor(
          state.blocks.flatMap(({ passages }) => passages),
          standard,
          editorial,
        ),
      ),
    ),

    /** These take the place of whatever was regularised before. */
    regularise: checked([index, z.array(formPair)], (id, regularised) =>
      connection.inTurn(id, (book) => change(book, 'regularise', { regularised })),
    ),
  };
}
