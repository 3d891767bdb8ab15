// A book beside its scan. A unit goes by the address after it, as the cursor does.
import { z } from 'zod';
import type { BookState } from '../../core/edits/book-state';
import { putBack } from '../../core/edits/putting-back';
import { located } from '../../core/edits/selection';
import { Refusal } from '../../core/messages/refusal';
import { charactersOf, DROPPED, type Column } from '../../core/scans/page';
import { afterId, beforeId, idAt, type Address } from '../../core/text/address';
import { pageAt } from '../../core/text/citing';
import { address, index } from '../../rpc/schemas';
import { ScannedText, unitWith } from '../document/scanned-text';
import { linkedPage, linkTo, pagesIn } from '../scans/links';
import { checked } from './checked';
import type { Connection } from './connection';

/** One key corrects no more places than show at once. */
const MOST_ALIKE = 8;
/** So many units are shown on each side of such a place. */
const CONTEXT = 2;

/** A page's number, or a speck that was read as a character, is not worth a visit. */
const hasWords = (column: Column): boolean =>
  charactersOf(column).filter(({ text }) => !/[\d〇○一二三四五六七八九十百□]/.test(text)).length >
  1;

/** Where a unit is on the scan. Without a `box` the page lacks it, and the rest is its neighbour's. */
function placeOnScan(scanned: ScannedText, state: BookState, at: Address) {
  const id = idAt(at);
  const { page, near } = scanned.find(state, id);
  const { width, height } = scanned.page(page)!;
  const [unit, own] = [unitWith(state, id), near?.id === id ? near.character : undefined];
  const guesses = own ? [own, ...own.alternatives] : [];
  return {
    ...{ at: afterId(id), start: beforeId(id), unit, page, width, height },
    ...{ box: own?.box, column: near?.column, half: near?.half },
    /** What else the recogniser thought of, likeliest first. */
    alternatives: guesses
      .map(({ text }) => text)
      .filter((text) => state.forms.unit(text) !== unit && text !== DROPPED),
  };
}

function wordsAround(state: BookState, at: Address) {
  const { proof, gap } = located(state, at);
  const { units } = proof.passage;
  return {
    label: pageAt(proof.passage, gap),
    before: units.slice(Math.max(gap - 1 - CONTEXT, 0), gap - 1).join(''),
    after: units.slice(gap, gap + CONTEXT).join(''),
  };
}

export function proofreadingApi(connection: Connection, { services } = connection) {
  /** Null for a book that was not read from a scan. */
  const scanning = <T>(id: number, use: (scanned: ScannedText, state: BookState) => T) =>
    connection.inTurn(id, ({ document }) => {
      const scanned = ScannedText.of(document);
      return scanned ? use(scanned, document.state) : null;
    });

  return {
    /** With a key, the book's scan is that chosen one. With null it has none. */
    linkScan: checked([index, z.string().nullable()], async (id, key) => {
      const scan = key === null ? null : services.scans.get(key);
      const count = scan && pagesIn(scan.files).length;
      const of = await scanning(id, ({ pages }) => pages[0]!.of);
      if (scan && of !== null && count !== of)
        throw new Refusal(
          '{0}: it has {1} pages, and the scan that this book was read from has {2}',
          ...[scan.name, count!, of],
        );
      connection.store.linkScans(id, scan && linkTo(scan.files));
    }),

    /** Null if the book has no scan linked. */
    scanImage: checked([index, z.int()], (id, number) => {
      const { scans } = connection.store.record(id);
      return scans === null ? null : linkedPage(services.pool, scans, number);
    }),

    doubtfulCharacters: checked([index], (id) =>
      scanning(id, (scanned, state) => Float64Array.from(scanned.doubts(state))),
    ),

    placeOnScan: checked([index, address], (id, at) =>
      scanning(id, (scanned, state) => placeOnScan(scanned, state, at)),
    ),

    /** The first places where a character is in doubt, but for those that were `passed`. */
    doubtsAbout: checked([index, z.string(), z.array(address)], (id, unit, passed) =>
      scanning(id, (scanned, state) => {
        const left = new Set(passed);
        const all = scanned
          .doubts(state)
          .filter((at) => !left.has(at) && unitWith(state, idAt(at)) === unit);
        const places = all
          .slice(0, MOST_ALIKE)
          .map((at) => ({ ...placeOnScan(scanned, state, at), ...wordsAround(state, at) }));
        return { places, total: all.length };
      }),
    ),

    /** What was read on one page. */
    scannedPage: checked([index, z.int()], (id, number) =>
      scanning(id, (scanned, state) => {
        const page = scanned.page(number);
        if (!page) return null;
        const { width, height, trouble, failure } = page;
        return {
          ...{ number, width, height, trouble, failure },
          isLeftOut: scanned.isLeftOut(state, number),
          characters: scanned
            .charactersOn(state, number)
            .map(({ id: unit, character }) => ({ at: afterId(unit), box: character.box })),
          asides: scanned
            .asides(state, number)
            .filter(({ units }) => !units)
            .map(({ nth, column }) => ({
              ...{ nth, box: column.box, why: column.aside! },
              text: charactersOf(column).reduce((text, one) => text + one.text, ''),
            })),
        };
      }),
    ),

    /** The pages whose text is missing or not to be trusted, and those with words in a margin. */
    pagesToCheck: checked([index], (id) =>
      scanning(id, (scanned, state) => {
        const margins = new Set(
          scanned
            .asides(state)
            .filter(({ column, units }) => column.aside === 'margin' && !units && hasWords(column))
            .map(({ page }) => page),
        );
        return scanned.pages
          .map(({ number, trouble, failure }) => ({ number, trouble, failure }))
          .filter(({ number, trouble, failure }) => trouble || failure || margins.has(number))
          .filter(({ number }) => !scanned.isLeftOut(state, number));
      }),
    ),

    /** Returns the address after the column's first character. */
    putColumnBack: checked([index, index, index], async (id, page, nth) => {
      const book = services.books.get(id);
      const { cursor } = await book.apply((state) => {
        for (const omission of ScannedText.of(book.document)?.omissions ?? []) {
          const aside = omission.asides.find((one) => one.page === page && one.nth === nth);
          const patch = aside && putBack(state, omission, aside);
          if (patch) return patch;
        }
        throw new Refusal(
          'page {0}: the column cannot be put back where an emendation stands; add its words to that',
          page,
        );
      });
      return cursor ?? null;
    }),
  };
}
