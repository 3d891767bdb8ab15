// Ties what was read on a scan to a book's base text, so that a unit finds its box, and a box its unit.
import type { Phrase } from '../messages/phrase';
import { firstWhere } from '../text/address';
import type { Passage } from '../text/book';
import { charactersOf, textColumns, type Column, type ScannedPage } from './page';
import { transcribe } from './transcript';

/** The id of a character that became no unit: it is a mark, or a revised source lacks it. */
export const NO_UNIT = 0;

export interface TiedPage extends ScannedPage {
  /** For each character of the text's columns, in reading order, the id of its unit. */
  readonly ids: readonly number[];
  /** How many pages the whole scan has, by which it is known again. */
  readonly of: number;
  /** Why nothing was read on it. */
  readonly failure?: Phrase;
}

/** `passages` were read from the pages' transcript. */
export function tie<Page extends ScannedPage>(
  pages: readonly Page[],
  passages: readonly Passage[],
): (Page & Pick<TiedPage, 'ids'>)[] {
  const { characters } = transcribe(pages);
  const ids = new Array<number>(characters.length).fill(NO_UNIT);
  for (const { ids: own, ends, starts } of passages)
    own.forEach((id, unit) => {
      // A unit's extent may take in the brackets around it.
      const last = firstWhere(characters.length, (at) => characters[at]!.offset >= ends[unit]!) - 1;
      if (last >= 0 && characters[last]!.offset >= starts[unit]!) ids[last] = id;
    });
  let next = 0;
  return pages.map((page) => {
    const count = textColumns(page).flatMap(charactersOf).length;
    return { ...page, ids: ids.slice(next, (next += count)) };
  });
}

export interface TiedColumn {
  readonly column: Column;
  /** Its place among all the columns of its page. */
  readonly nth: number;
  readonly half: number;
  /** Empty for one that is set aside. */
  readonly ids: readonly number[];
}

export function tiedColumns({ halves, ids }: TiedPage): TiedColumn[] {
  let [nth, next] = [0, 0];
  return halves.flatMap(({ columns }, half) =>
    columns.map((column) => {
      const count = column.aside ? 0 : charactersOf(column).length;
      return { column, nth: nth++, half, ids: ids.slice(next, (next += count)) };
    }),
  );
}

/** A column that was set aside. */
export interface Aside {
  readonly page: number;
  readonly nth: number;
  readonly column: Column;
  /** No text precedes it on its half-leaf, so it goes with the text that follows. */
  readonly leads: boolean;
}

/** The columns that were set aside between two units of the text, in reading order. */
export interface Omission {
  /** The ids of those units, or `NO_UNIT` at an end of the book. */
  readonly after: number;
  readonly before: number;
  readonly asides: readonly Aside[];
}

/** Collects the omissions of pages that are given to it in order. */
export class OmissionList {
  readonly all: Omission[] = [];
  private last = { id: NO_UNIT, page: 0, half: 0 };
  private open: { after: number; before: number; asides: Aside[] } | undefined;

  add(page: TiedPage): void {
    for (const { column, nth, half, ids } of tiedColumns(page)) {
      if (column.aside && column.parts.length > 0) {
        if (!this.open) {
          this.open = { after: this.last.id, before: NO_UNIT, asides: [] };
          this.all.push(this.open);
        }
        const leads = this.last.page !== page.number || this.last.half !== half;
        this.open.asides.push({ page: page.number, nth, column, leads });
      }
      const units = ids.filter((id) => id !== NO_UNIT);
      if (units.length === 0) continue;
      if (this.open) this.open.before = units[0]!;
      this.open = undefined;
      this.last = { id: units.at(-1)!, page: page.number, half };
    }
  }
}
