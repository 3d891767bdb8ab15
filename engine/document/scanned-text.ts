// A book's text as it stands on its scan: where each unit is, and which are still in doubt.
import { LRUCache } from 'lru-cache';
import type { BookState } from '../../core/edits/book-state';
import { columnsPutBack, type UnitsOfColumn } from '../../core/edits/putting-back';
import type { EditedBlock } from '../../core/layout/layout';
import { isDoubtful } from '../../core/scans/doubt';
import { charactersOf, type ScannedCharacter } from '../../core/scans/page';
import { boxAround, type Box } from '../../core/scans/picture';
import {
  NO_UNIT,
  OmissionList,
  tiedColumns,
  type Aside,
  type Omission,
  type TiedPage,
} from '../../core/scans/tied';
import { afterId, beforeId, idAt, isSupplied, type Address } from '../../core/text/address';
import { ScannedPageStore, unpackPage } from '../library/scanned-pages';
import type { Document } from './document';

/** A character of a page that is a unit of the text, or was until the scholar removed it. */
export interface TiedCharacter {
  readonly id: number;
  readonly character: ScannedCharacter;
  readonly column: Box;
  readonly half: Box;
}

/** What is known of a page without unpacking it. */
export interface PageEntry extends Pick<TiedPage, 'number' | 'of' | 'trouble' | 'failure'> {
  /** The id of its first unit. */
  readonly first: number | undefined;
}

const UNPACKED_PAGES = 16;
const known = new WeakMap<Document, ScannedText | undefined>();

/** The unit of the edited text that has an id. */
export function unitWith(state: BookState, id: number): string | undefined {
  const { proof, gap = 0 } = state.locate(beforeId(id)) ?? {};
  return proof?.passage.ids[gap] === id ? proof.passage.units[gap] : undefined;
}

export class ScannedText {
  readonly pages: readonly PageEntry[];
  readonly omissions: readonly Omission[];
  /** What was read at each doubtful unit of the base text, by its id. */
  private readonly doubtful = new Map<number, string>();
  /** The ids of a block's doubtful units that no emendation has changed. */
  private readonly unchanged = new WeakMap<EditedBlock, number[]>();
  private last: (Pick<BookState, 'spans' | 'forms'> & { doubts: Address[] }) | undefined;
  private readonly unpacked = new LRUCache<number, TiedPage>({
    max: UNPACKED_PAGES,
    memoMethod: (at) => unpackPage(this.packed[at]!),
  });

  private constructor(private readonly packed: readonly Uint8Array[]) {
    const omissions = new OmissionList();
    this.pages = packed.map((bytes) => {
      const page = unpackPage(bytes);
      omissions.add(page);
      for (const { column, ids } of tiedColumns(page))
        charactersOf(column).forEach((character, at) => {
          if (ids[at] && isDoubtful(character)) this.doubtful.set(ids[at], character.text);
        });
      const { number, of, trouble, failure, ids } = page;
      return { number, of, trouble, failure, first: ids.find((id) => id !== NO_UNIT) };
    });
    this.omissions = omissions.all;
  }

  /** Undefined for a book that was not read from a scan. */
  static of(document: Document): ScannedText | undefined {
    if (!known.has(document)) {
      const packed = new ScannedPageStore(document.db, document.id).packed();
      known.set(document, packed.length > 0 ? new ScannedText(packed) : undefined);
    }
    return known.get(document);
  }

  page(number: number): TiedPage | undefined {
    const at = this.pages.findIndex((page) => page.number === number);
    return at < 0 ? undefined : this.unpacked.memo(at);
  }

  /** The columns that were set aside, with the units of each that has been put back. */
  asides(state: BookState, page?: number): (Aside & { units: UnitsOfColumn | undefined })[] {
    const isWanted = (aside: Aside): boolean => aside.page === (page ?? aside.page);
    return this.omissions
      .filter(({ asides }) => asides.some(isWanted))
      .flatMap((omission) => {
        const back = columnsPutBack(state, omission);
        return omission.asides
          .filter(isWanted)
          .map((aside) => ({ ...aside, units: back.get(aside) }));
      });
  }

  /** In reading order, with those of the columns that were put back. */
  charactersOn(state: BookState, number: number): TiedCharacter[] {
    const page = this.page(number);
    if (!page) return [];
    const asides = this.asides(state, number);
    return tiedColumns(page).flatMap(({ column, nth, half, ids }) => {
      const own = column.aside
        ? [...(asides.find((aside) => aside.nth === nth)?.units ?? [])]
        : charactersOf(column).map((character, at) => [character, ids[at] ?? NO_UNIT] as const);
      const around = boxAround(page.halves[half]!.columns.map(({ box }) => box));
      return own
        .filter(([, id]) => id !== NO_UNIT)
        .map(([character, id]) => ({ id, character, column: column.box, half: around }));
    });
  }

  /** Whether the scholar has removed all that was read on a page. */
  isLeftOut(state: BookState, number: number): boolean {
    const characters = this.charactersOn(state, number);
    return characters.length > 0 && characters.every(({ id }) => !unitWith(state, id));
  }

  /** The page of a unit, and its character there or, if the page lacks it, the one before. */
  find(state: BookState, id: number): { page: number; near: TiedCharacter | undefined } {
    const isAround = ({ after, before }: Omission): boolean =>
      after < id && id < (before || Infinity);
    const omission = isSupplied(id) && this.omissions.find(isAround);
    const [putBack] =
      [...(omission ? columnsPutBack(state, omission) : [])].find(([, units]) =>
        [...units.values()].includes(id),
      ) ?? [];
    const page =
      putBack?.page ??
      (
        this.pages.findLast(({ first = Infinity }) => first <= id) ??
        this.pages.find(({ first }) => first !== undefined) ??
        this.pages[0]!
      ).number;
    const characters = this.charactersOn(state, page);
    const near =
      characters.find((one) => one.id === id) ?? characters.findLast((one) => one.id < id);
    return { page, near: near ?? characters[0] };
  }

  private unchangedIn({ forms }: BookState, layout: EditedBlock): number[] {
    if (!this.unchanged.has(layout)) {
      const ids = layout.passages.flatMap(({ ids, units }) =>
        Array.from(ids).filter((id, at) => {
          const read = this.doubtful.get(id);
          return read !== undefined && forms.unit(read) === units[at];
        }),
      );
      this.unchanged.set(layout, ids);
    }
    return this.unchanged.get(layout)!;
  }

  /** The address after each doubtful character that is neither changed nor confirmed, in order. */
  doubts(state: BookState): readonly Address[] {
    // Most edits are marks, which change neither.
    const { spans, forms } = state;
    if (this.last?.spans !== spans || this.last.forms !== forms)
      this.last = { spans, forms, doubts: this.findDoubts(state) };
    return this.last.doubts;
  }

  private findDoubts(state: BookState): Address[] {
    const read = new Set(
      state.spans.all.flatMap((s) => (s.kind === 'proofread' ? idAt(s.to) : [])),
    );
    const putBack = this.asides(state)
      .flatMap(({ units = [] }) => [...units])
      .filter(([one, id]) => isDoubtful(one) && unitWith(state, id) === state.forms.unit(one.text))
      .map(([, id]) => id);
    return [...state.blocks.flatMap(({ layout }) => this.unchangedIn(state, layout)), ...putBack]
      .filter((id) => !read.has(id))
      .sort((a, b) => a - b)
      .map(afterId);
  }
}
