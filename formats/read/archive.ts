// What DOCX, XLSX and EPUB share: a zip archive in which some parts hold the text.
import { unescape } from 'node:querystring';
import { Refusal } from '../../core/messages/refusal';
import type { Extent } from '../../core/text/book';
import { partText, type Unzipped } from '../zip';
import { elementsIn } from './xml';

/** Stands between the parts in a file's source. No text that is read can hold it. */
export const PART_BREAK = '\0';

export interface Archive {
  readonly entries: Unzipped;
  /** The names of those that hold the text, in reading order. */
  readonly parts: readonly string[];
}

export function* spansOfParts(source: string): Generator<Extent> {
  for (let start = 0, end = 0; end < source.length; start = end + 1) {
    end = source.indexOf(PART_BREAK, start);
    yield { start, end: (end = end < 0 ? source.length : end) };
  }
}

/** The entry that a link leads to from the entry `from`. */
export function resolved(from: string, link: string): string {
  const steps = link.startsWith('/') ? [] : from.split('/').slice(0, -1);
  for (const step of link.split('/'))
    if (step === '..') steps.pop();
    else if (step && step !== '.') steps.push(step);
  return steps.join('/');
}

/** A link may escape its characters and, in an Office file, be in another case. */
export function entryAt(name: string, entries: Unzipped, path: string): string {
  if (Object.hasOwn(entries, path)) return path;
  const spellings = [path, unescape(path)].map((spelling) => spelling.toLowerCase());
  const found = Object.keys(entries).find((entry) => spellings.includes(entry.toLowerCase()));
  if (found === undefined) throw new Refusal('{0}: the file is damaged: it lacks {1}', name, path);
  return found;
}

/** The attributes of each element called `wanted` in an entry, which may be absent. */
export const elementsOf = (
  name: string,
  entries: Unzipped,
  entry: string,
  wanted: string,
): Record<string, string>[] =>
  Object.hasOwn(entries, entry)
    ? elementsIn(`${name}, ${entry}`, partText(entries[entry]!), wanted)
    : [];

/** What an entry of an Office file is related to, or the file itself if `from` is empty. */
export const relationsOf = (
  name: string,
  entries: Unzipped,
  from: string,
): { id: string; type: string; path: string }[] =>
  elementsOf(name, entries, from.replace(/[^/]*$/, '_rels/$&.rels'), 'Relationship').map(
    ({ Id = '', Type = '', Target = '' }) => ({
      id: Id,
      type: Type.replace(/^.*\//, ''),
      path: resolved(from, Target),
    }),
  );

export const mainPartOf = (name: string, entries: Unzipped): string | undefined =>
  relationsOf(name, entries, '').find(({ type }) => type === 'officeDocument')?.path;
