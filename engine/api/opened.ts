import type { Place } from '../../core/text/book';
import { contextOf, pageAt, spell, type Context } from '../../core/marks/excerpt';
import { marksAt } from '../../core/marks/proof';
import type { BookSettings } from '../../rpc/schemas';
import type { Leaf } from '../../core/structure/segments';
import type { SourceFile } from '../../formats/source';
import { languageOf } from '../../formats/write/writer';
import type { Document } from '../document/document';
import { BookStore } from '../library/books';
import type { OpenBook } from '../document/open-book';

/** All that a window needs of a book but its text. A place's `passage` is a sheet. */
export interface Opened {
  readonly id: number;
  readonly layout: number;
  readonly title: string;
  readonly language: 'zh-Hans' | 'zh-Hant';
  readonly files: readonly Pick<SourceFile, 'name' | 'format' | 'encoding' | 'lines'>[];
  readonly settings: BookSettings;
  readonly hasScans: boolean;
  readonly leaves: readonly Leaf[];
  readonly cursor: Place;
}

export function openedOf({ document, layout }: OpenBook): Opened {
  const { id, title, settings, scans, cursor } = new BookStore(document.db).record(document.id);
  const firstProse = Math.max(
    document.sheets.findIndex(({ kind }) => kind !== 'heading'),
    0,
  );
  return {
    id,
    layout,
    title,
    language: languageOf(document.sheets),
    files: document.files.map(({ name, format, encoding, lines }) => ({
      name,
      format,
      encoding,
      lines,
    })),
    settings,
    hasScans: scans !== null,
    leaves: document.leaves,
    cursor: (cursor === null ? null : document.placeOf(cursor)) ?? { passage: firstProse, gap: 0 },
  };
}

/** A gap as a line of a list. */
export interface Citation extends Context {
  readonly place: Place;
  readonly page: string | null;
  readonly marks: string;
}

export function cite(document: Document, place: Place): Citation {
  const proof = document.proofs[place.passage]!;
  return {
    place,
    page: pageAt(proof, place.gap),
    marks: spell(marksAt(proof, place.gap)),
    ...contextOf(proof, place.gap),
  };
}
