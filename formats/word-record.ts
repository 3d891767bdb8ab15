// The record that a Word export keeps of what it printed. It is a custom XML part, which Word and
// LibreOffice both save with the document. `docs/reference/files.md` describes it.
import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import { MARK_SETS, QUOTE_STYLES } from '../core/marks/style';
import { PIECE_ROLES, type Printed } from '../core/markup/printed';
import { Refusal } from '../core/messages/refusal';
import type { Address } from '../core/text/address';
import { MARKS } from '../core/text/marks';
import { LARGEST_UNPACKED } from './limits';
import { partText, type Unzipped } from './zip';

/** The book that a document was exported from. */
export interface Provenance {
  readonly uid: string;
  /** A hash of its base text. The record's ids hold in any book that has the same. */
  readonly text: string;
}

export interface WordRecord {
  /** No two exports have the same. */
  readonly id: string;
  readonly book: Provenance;
  readonly printed: Printed;
}

const FORMAT = 1;
const NAMESPACE = 'urn:judou:printed';
const [ITEM, PROPERTIES] = ['customXml/item1.xml', 'itemProps1.xml'];
const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006';
/** An XML parser may refuse a text of many megabytes. */
const LINE = /.{1,8000}/g;

const count = z.int().nonnegative();
const address = count as unknown as z.ZodType<Address>;
const mark = z.enum(MARKS);
const place = { passage: count, gap: count };

const sums = (steps: readonly number[], sum = 0): number[] => steps.map((step) => (sum += step));

const printed: z.ZodType<Printed> = z
  .object({
    language: z.enum(['zh-Hant', 'zh-Hans']),
    style: z.object({
      marks: z.enum(MARK_SETS),
      quotes: z.enum(QUOTE_STYLES),
      throughout: z.boolean().optional(),
    }),
    passages: z.array(
      z.object({
        ids: z.array(count).transform((steps) => sums(steps)),
        marks: z.array(z.tuple([count, z.array(mark)])).transform((gaps) => new Map(gaps)),
        parent: z.object(place).nullable(),
      }),
    ),
    pieces: z.array(
      z.object({
        ...place,
        role: z.enum(PIECE_ROLES),
        parts: z.array(z.string()),
        mark: mark.optional(),
        inNote: z.literal(true).optional(),
        line: z.enum(['name', 'title']).optional(),
      }),
    ),
    emendations: z.array(z.object({ from: address, to: address, hash: z.number() })),
    comments: z.array(
      z.object({
        hash: z.string(),
        resolved: z.boolean(),
        span: z.object({ from: address, to: address }),
      }),
    ),
    margins: z.array(z.string()),
  })
  .refine(
    ({ passages, pieces }) =>
      passages.every(({ parent }, index) => (parent?.passage ?? -1) < index) &&
      pieces.every(
        ({ role, passage, gap, parts }) =>
          gap + (role === 'units' ? parts.length : 0) <= (passages[passage]?.ids.length ?? -1),
      ),
  );
const record = z.object({
  id: z.string(),
  book: z.object({ uid: z.string(), text: z.string() }),
  printed,
});

/** Ids are stored as the steps between them, which are nearly all alike. */
function packed({ printed: { passages, ...rest }, ...head }: WordRecord): string {
  const stored = passages.map(({ ids, marks, parent }) => ({
    ids: ids.map((id, nth) => id! - (ids[nth - 1] ?? 0)),
    marks: [...marks],
    parent,
  }));
  return gzipSync(JSON.stringify({ ...head, printed: { ...rest, passages: stored } })).toString(
    'base64',
  );
}

/** The parts of a document that has no custom XML, with the record among them. */
export function withRecord(parts: Unzipped, kept: WordRecord): Unzipped {
  const xml = (text: string) =>
    Buffer.from(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>${text}`);
  const adding = (part: string, element: string) => ({
    [part]: Buffer.from(partText(parts[part]!).replace(/<\/\w+>\s*$/, (end) => element + end)),
  });
  const relation = (type: string, target: string): string =>
    `<Relationship Id="rIdPrinted" Type="${OFFICE}/relationships/${type}" Target="${target}"/>`;
  return {
    ...parts,
    ...adding('word/_rels/document.xml.rels', relation('customXml', `../${ITEM}`)),
    ...adding(
      '[Content_Types].xml',
      `<Override PartName="/customXml/${PROPERTIES}" ContentType="application/vnd.openxmlformats-officedocument.customXmlProperties+xml"/>`,
    ),
    [ITEM]: xml(
      `<printed xmlns="${NAMESPACE}" format="${FORMAT}">${packed(kept).replace(LINE, '<line>$&</line>')}</printed>`,
    ),
    [`customXml/${PROPERTIES}`]: xml(
      `<ds:datastoreItem ds:itemID="{${kept.id.toUpperCase()}}" xmlns:ds="${OFFICE}/customXml"><ds:schemaRefs><ds:schemaRef ds:uri="${NAMESPACE}"/></ds:schemaRefs></ds:datastoreItem>`,
    ),
    'customXml/_rels/item1.xml.rels': xml(
      `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${relation('customXmlProps', PROPERTIES)}</Relationships>`,
    ),
  };
}

/** Word numbers the custom parts anew as it saves, and may write them as UTF-16. */
export function recordIn(name: string, entries: Unzipped): WordRecord | undefined {
  const text = Object.entries(entries)
    .filter(([path]) => /^customXml\/item\d+\.xml$/i.test(path))
    .map(([, bytes]) => new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes))
    .find((item) => item.slice(0, 1000).includes(NAMESPACE));
  if (text === undefined) return undefined;
  if (Number(/ format="(\d+)"/.exec(text)?.[1]) > FORMAT)
    throw new Refusal('{0}: the book was saved by a newer release of Judou', name);
  try {
    const bytes = Buffer.from(text.replace(/<[^>]*>/g, ''), 'base64');
    return record.parse(
      JSON.parse(gunzipSync(bytes, { maxOutputLength: LARGEST_UNPACKED }).toString()),
    );
  } catch {
    throw new Refusal('{0}: its record of what was exported is damaged', name);
  }
}
