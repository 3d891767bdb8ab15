// A book with all its decisions, as one zip archive. `docs/formats.md` describes it.
import { strFromU8, strToU8 } from 'fflate';
import { z } from 'zod';
import { ACTIONS } from '../../core/edits/edit';
import { Refusal } from '../../core/messages/refusal';
import { annotation, bookSettings, decision, index } from '../../rpc/schemas';
import { LINE_MODES } from '../../formats/read/lines';
import { FORMATS, openSource, readBook } from '../../formats/source';
import { unzip, zip } from '../../formats/zip';
import type { Database } from './database';
import { Journal } from './journal';
import { BookStore } from './books';

export const BOOK_EXTENSION = '.judou';
const BOOK_FORMAT = 1;
const CONTENTS = 'book.json';

const contents = z.object({
  format: z.literal(BOOK_FORMAT),
  title: z.string(),
  settings: bookSettings,
  files: z
    .array(
      z.object({
        name: z.string(),
        format: z.enum(FORMATS),
        encoding: z.string(),
        lines: z.enum(LINE_MODES),
        field: z.string(),
      }),
    )
    .min(1),
  edits: z.array(
    z.object({
      action: z.enum(ACTIONS),
      madeAt: z.iso.datetime(),
      gaps: z.array(
        z.object({
          address: index,
          before: decision.nullable(),
          after: decision.nullable(),
          context: z.object({ before: z.string(), after: z.string() }).nullish(),
        }),
      ),
      annotations: z.array(
        z.object({ before: annotation.nullable(), after: annotation.nullable() }),
      ),
    }),
  ),
});

export function exportBookFile(db: Database, id: number): Uint8Array {
  const store = new BookStore(db);
  const [{ title, settings, revision }, files] = [store.record(id), store.files(id)];
  const described = files.map(({ name, format, encoding, lines, field }) => ({
    name,
    format,
    encoding,
    lines,
    field,
  }));
  const json = {
    format: BOOK_FORMAT,
    title,
    settings: { ...settings, model: null },
    files: described,
    edits: [...new Journal(db, id, revision).edits()],
  };
  return zip({
    [CONTENTS]: strToU8(JSON.stringify(json)),
    ...Object.fromEntries(files.map(({ bytes }, at) => [`files/${at}`, bytes])),
  });
}

function readContents(name: string, bytes: Uint8Array | undefined): z.infer<typeof contents> {
  let json: { format?: unknown } | null = null;
  try {
    json = JSON.parse(strFromU8(bytes!)) as typeof json;
  } catch {
    // The schema refuses it below.
  }
  if (Number((json as { format?: unknown } | null)?.format) > BOOK_FORMAT)
    throw new Refusal(`${name}: the book was saved by a newer release of Judou`);
  const { data } = contents.safeParse(json);
  if (!data)
    throw new Refusal(`${name}: the book file is damaged: its ${CONTENTS} is missing or malformed`);
  return data;
}

/** Always makes a new book, so that a colleague's decisions never replace the scholar's own. */
export function importBookFile(db: Database, name: string, bytes: Uint8Array): number {
  const parts = unzip(name, bytes, 'book file');
  const { title, settings, files: described, edits } = readContents(name, parts[CONTENTS]);
  const files = described.map((file, at) => {
    const own = parts[`files/${at}`];
    if (!own) throw new Refusal(`${name}: the book file is damaged: it lacks ${file.name}`);
    return openSource(file.name.replace(/^.*[\\/]/s, ''), own, file);
  });
  return db.transaction(() => {
    const id = new BookStore(db).add(title, files, readBook(files), { ...settings, model: null });
    const journal = new Journal(db, id, 0);
    for (const edit of edits) journal.record(edit);
    return id;
  })();
}
