import { z } from 'zod';
import { addressOf, type Address } from '../../core/text/address';
import type { Place } from '../../core/text/book';
import { certaintyAt } from '../../core/marks/proof';
import { bookSettings, index, place } from '../../rpc/schemas';
import { titlesVolume } from '../../core/structure/outline';
import type { Document } from '../document/document';
import { precedentFor } from '../document/reasons';
import { checked } from './checked';
import { cite, openedOf } from './opened';
import type { Connection } from './connection';

/** Each page's label and where it begins, in order. */
export const pagesOf = ({
  sheets,
}: Document): { label: string; place: Place; address: Address }[] =>
  sheets
    .flatMap((sheet, passage) =>
      [...sheet.gaps].flatMap(([gap, { page }]) =>
        page ? { label: page, place: { passage, gap }, address: addressOf(sheet, gap) } : [],
      ),
    )
    .sort((a, b) => a.address - b.address);

export const readingApi = (connection: Connection) => ({
  openBook: checked([index], (id) => {
    const open = connection.open(id);
    connection.store.noteOpened(id);
    return openedOf(open);
  }),
  closeBook: checked(
    [index],
    (id) => void (connection.current?.document.id === id && connection.closeBook()),
  ),

  /** Says which leaves the window shows, and gives the proofs of those that it lacks. */
  watch: checked([index, z.array(index), z.array(index)], (id, leaves, lacking) => {
    const open = connection.book(id);
    open.watch(leaves);
    return { layout: open.layout, proofs: lacking.map((leaf) => open.document.proofsOn(leaf)) };
  }),
  /** Resolves once the leaves in view have their suggestions, and the window has been sent them. */
  caughtUp: checked([index], async (id) => (await connection.book(id).scheduler).caughtUp()),
  noteCursor: checked([index, index], (id, address) => connection.store.noteCursor(id, address)),

  configureBook: checked([index, bookSettings], (id, settings) => {
    const open = connection.book(id);
    connection.store.configure(id, settings);
    const before = open.document.record.settings;
    open.document.record = { ...open.document.record, settings };
    if (
      JSON.stringify({ ...before, quotes: settings.quotes, scanOffset: settings.scanOffset }) !==
      JSON.stringify(settings)
    )
      open.restart();
  }),

  outline: checked([index], (id) => {
    const { document } = connection.book(id);
    const headings = document.sheets.flatMap(({ kind, units }, passage) =>
      kind === 'heading'
        ? { text: units.join(''), volume: titlesVolume(units.join('')), place: { passage, gap: 0 } }
        : [],
    );
    return { headings, pages: pagesOf(document) };
  }),

  /** The nearest leaf beyond this one that has a doubtful gap, round the book and back to it. */
  leafWithDoubt: checked([index, index, z.literal([1, -1])], async (id, from, step) => {
    const { document, scheduler } = connection.book(id);
    const { threshold } = connection.services.preferences;
    const count = document.leaves.length;
    return connection.work(async (progress) => {
      for (let nth = 1; nth <= count; nth++) {
        const leaf = (from + step * nth + count) % count;
        await (await scheduler).reach(leaf);
        if (
          document
            .proofsOn(leaf)
            .some(
              (proof) =>
                certaintyAt(proof, 0) < threshold ||
                proof.passage.units.some((_, unit) => certaintyAt(proof, unit + 1) < threshold),
            )
        )
          return leaf;
        if (nth % 16 === 0) await progress(nth / count);
      }
      return null;
    });
  }),

  precedent: checked([index, place], async (id, at) => {
    const { document, scheduler } = connection.book(id);
    const found = await precedentFor(document, (await scheduler).suggester, at);
    return found ? cite(document, found) : null;
  }),

  /** Every comment, query and emendation, in order. */
  remarks: checked([index], (id) => {
    const { document } = connection.book(id);
    return document.proofs.flatMap(({ index: passage, remarks, passage: { units } }) =>
      remarks
        .filter(({ kind }) => kind !== 'underline')
        .sort((a, b) => a.from - b.from)
        .map((remark) => ({
          ...cite(document, { passage, gap: remark.to }),
          remark,
          subject: units.slice(remark.from, remark.to).join(''),
        })),
    );
  }),
});
