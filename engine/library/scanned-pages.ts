// What was read on a book's scan, as the library and the book file keep it: each page is gzipped
// JSON, with its characters as rows of small numbers. `docs/reference/files.md` describes it.
import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import type { Phrase } from '../../core/messages/phrase';
import { charactersOf, textColumns, type ScannedCharacter } from '../../core/scans/page';
import type { Box } from '../../core/scans/picture';
import type { TiedPage } from '../../core/scans/tied';
import { ID_STEP } from '../../core/text/address';
import { index } from '../../rpc/schemas';
import type { Database } from './database';

const LONGEST_PAGE = 2 ** 24;
/** Confidences are kept in thousandths. */
const WHOLE = 1000;
const MOST_ALTERNATIVES = 5;

const box = z.tuple([z.number(), z.number(), z.number(), z.number()]).readonly();
const confidence = index.max(WHOLE);
/** Each box is given by how it differs from the one before it. */
const line = z
  .object({
    texts: z.array(z.string().min(1)),
    confidences: z.array(confidence),
    boxes: z.array(box),
    alternatives: z.array(z.array(z.tuple([z.string().min(1), confidence]))),
  })
  .refine(({ texts, ...lists }) => Object.values(lists).every((l) => l.length === texts.length));
type Line = z.infer<typeof line>;

const message: z.ZodType<Phrase> = z.object({
  code: z.string(),
  get values() {
    return z.array(z.union([z.string(), z.number(), message]));
  },
});

const storedPage = z.object({
  number: index.min(1),
  of: index.min(1),
  width: index,
  height: index,
  trouble: z.enum(['small', 'table', 'picture']).optional(),
  failure: message.optional(),
  /** For each character of the text, how many places its unit lies after that of the one before. */
  units: z.array(z.int()),
  halves: z.array(
    z.array(
      z.object({
        box,
        aside: z.enum(['fold', 'margin']).optional(),
        spaces: z.array(index).readonly(),
        /** A part is one line, or the right and left of a 夾注. */
        parts: z.array(z.array(line).min(1).max(2)),
      }),
    ),
  ),
});
type Stored = z.infer<typeof storedPage>;

const ORIGIN: Box = [0, 0, 0, 0];
const mapBox = (of: Box, make: (side: number, nth: number) => number): Box => [
  make(of[0], 0),
  make(of[1], 1),
  make(of[2], 2),
  make(of[3], 3),
];
const rounded = (of: Box): Box => mapBox(of, (side) => Math.round(side));
/** Downwards, so that no doubt is rounded away. */
const inThousandths = (share: number): number => Math.floor(share * WHOLE + 1e-6);

function storedLine(characters: readonly ScannedCharacter[]): Line {
  const boxes = characters.map((one) => rounded(one.box));
  return {
    texts: characters.map(({ text }) => text),
    confidences: characters.map((one) => inThousandths(one.confidence)),
    boxes: boxes.map((own, at) => mapBox(own, (side, nth) => side - (boxes[at - 1]?.[nth] ?? 0))),
    alternatives: characters.map(({ alternatives }) =>
      alternatives
        .slice(0, MOST_ALTERNATIVES)
        .map((one): [string, number] => [one.text, inThousandths(one.confidence)]),
    ),
  };
}

function charactersIn({ texts, confidences, boxes, alternatives }: Line): ScannedCharacter[] {
  let last = ORIGIN;
  return texts.map((text, at) => ({
    text,
    confidence: confidences[at]! / WHOLE,
    box: (last = mapBox(last, (side, nth) => side + boxes[at]![nth]!)),
    alternatives: alternatives[at]!.map(([other, share]) => ({
      text: other,
      confidence: share / WHOLE,
    })),
  }));
}

export function packPage(page: TiedPage): Uint8Array {
  const { number, of, width, height, trouble, failure, ids } = page;
  const stored: Stored = {
    ...{ number, of, width: Math.round(width), height: Math.round(height), trouble, failure },
    units: ids.map((id, at) => (id - (ids[at - 1] ?? 0)) / ID_STEP),
    halves: page.halves.map(({ columns }) =>
      columns.map(({ parts, aside, spaces, ...column }) => ({
        ...{ box: rounded(column.box), aside, spaces },
        parts: parts.map((part) =>
          ('main' in part ? [part.main] : [part.right, part.left]).map(storedLine),
        ),
      })),
    ),
  };
  return gzipSync(JSON.stringify(stored));
}

/** A page that comes from outside the library is `checked`, and throws if it is malformed. */
export function unpackPage(packed: Uint8Array, { checked = false } = {}): TiedPage {
  const json = JSON.parse(gunzipSync(packed, { maxOutputLength: LONGEST_PAGE }).toString());
  const { units, halves, ...rest } = checked ? storedPage.parse(json) : (json as Stored);
  let id = 0;
  const page = {
    ...rest,
    ids: units.map((step) => (id += step * ID_STEP)),
    halves: halves.map((columns) => ({
      columns: columns.map((column) => ({
        ...column,
        parts: column.parts
          .map((lines) => lines.map(charactersIn))
          .map(([right, left]) => (left ? { right: right!, left } : { main: right! })),
      })),
    })),
  };
  if (checked && textColumns(page).flatMap(charactersOf).length !== units.length)
    throw new RangeError('the characters and their units differ in number');
  return page;
}

/** A book's scanned pages. They are written once, with its base text. */
export class ScannedPageStore {
  constructor(
    private readonly db: Database,
    private readonly book: number,
  ) {}

  add(pages: readonly Uint8Array[]): void {
    const insert = this.db.prepare('INSERT INTO scanned_pages VALUES (?, ?, ?)');
    pages.forEach((page, position) => insert.run(this.book, position, page));
  }

  packed(): Uint8Array[] {
    return this.db
      .prepare<[number], Buffer>('SELECT page FROM scanned_pages WHERE book = ? ORDER BY position')
      .pluck()
      .all(this.book);
  }
}
