import { z } from 'zod';
import { addressOf, type Address } from '../../core/text/address';
import type { Place } from '../../core/text/book';
import { certaintyAt } from '../../core/marks/proof';
import { bookSettings, index, place } from '../../rpc/schemas';
import { endsVolume } from '../../formats/read/headings';
import type { Desk } from '../document/document';
import { precedentFor } from '../document/reasons';
import { checked } from './checked';
import { cite, openedOf } from './opened';
import type { Visit } from './connection';

/** Each page's label and where it begins, in order. */
export const pagesOf = ({ sheets }: Desk): { label: string; place: Place; address: Address }[] =>
  sheets
    .flatMap((sheet, passage) =>
      [...sheet.gaps].flatMap(([gap, { page }]) =>
        page ? { label: page, place: { passage, gap }, address: addressOf(sheet, gap) } : [],
      ),
    )
    .sort((a, b) => a.address - b.address);

export const readingApi = (visit: Visit) => ({
  openBook: checked([index], (id) => {
    const sitting = visit.open(id);
    visit.shelf.noteOpened(id);
    return openedOf(sitting);
  }),
  closeBook: checked([index], (id) => void (visit.current?.desk.id === id && visit.closeBook())),

  /** Says which leaves the window shows, and gives the proofs of those that it lacks. */
  watch: checked([index, z.array(index), z.array(index)], (id, leaves, lacking) => {
    const sitting = visit.sitting(id);
    sitting.watch(leaves);
    return { layout: sitting.layout, proofs: lacking.map((leaf) => sitting.desk.proofsOn(leaf)) };
  }),
  /** Resolves once the leaves in view have their suggestions, and the window has been sent them. */
  caughtUp: checked([index], async (id) => (await visit.sitting(id).scheduler).caughtUp()),
  noteCursor: checked([index, index], (id, address) => visit.shelf.noteCursor(id, address)),

  configureBook: checked([index, bookSettings], (id, settings) => {
    const sitting = visit.sitting(id);
    visit.shelf.configure(id, settings);
    const before = sitting.desk.record.settings;
    sitting.desk.record = { ...sitting.desk.record, settings };
    if (
      JSON.stringify({ ...before, quotes: settings.quotes, scanOffset: settings.scanOffset }) !==
      JSON.stringify(settings)
    )
      sitting.restart();
  }),

  outline: checked([index], (id) => {
    const { desk } = visit.sitting(id);
    const headings = desk.sheets.flatMap(({ kind, units }, passage) =>
      kind === 'heading'
        ? { text: units.join(''), volume: endsVolume(units.join('')), place: { passage, gap: 0 } }
        : [],
    );
    return { headings, pages: pagesOf(desk) };
  }),

  /** The nearest leaf beyond this one that has a doubtful gap, round the book and back to it. */
  leafWithDoubt: checked([index, index, z.literal([1, -1])], async (id, from, step) => {
    const { desk, scheduler } = visit.sitting(id);
    const { threshold } = visit.services.preferences;
    const count = desk.leaves.length;
    return visit.work(async (progress) => {
      for (let nth = 1; nth <= count; nth++) {
        const leaf = (from + step * nth + count) % count;
        await (await scheduler).reach(leaf);
        if (
          desk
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
    const { desk, scheduler } = visit.sitting(id);
    const found = await precedentFor(desk, (await scheduler).suggester, at);
    return found ? cite(desk, found) : null;
  }),

  /** Every comment, query and emendation, in order. */
  remarks: checked([index], (id) => {
    const { desk } = visit.sitting(id);
    return desk.proofs.flatMap(({ index: passage, remarks, passage: { units } }) =>
      remarks
        .filter(({ kind }) => kind !== 'underline')
        .sort((a, b) => a.from - b.from)
        .map((remark) => ({
          ...cite(desk, { passage, gap: remark.to }),
          remark,
          subject: units.slice(remark.from, remark.to).join(''),
        })),
    );
  }),
});
