// The scholar's work as a table of cells, each of which two copies can change apart from the others.
import type { Editorial, Witness } from '../editions/editorial';
import type { BookState } from '../edits/book-state';
import type { Patch } from '../edits/edit';
import { spell } from '../marks/excerpt';
import type { Decision } from '../marks/proof';
import { unitedReplies } from '../spans/comments';
import { keyOf, type Comment, type Reply, type Span } from '../spans/span';
import type { Address } from '../text/address';
import type { Standard } from '../text/forms';
import type { FormPair } from '../text/respelling';

/**
 * An address is the key of one half of a gap. A span has the key that `keyOf` gives, and a comment's
 * replies and its being resolved have that key and a `#`. Those of the editorial begin with `@`.
 */
export type Key = Address | string;

/** A part of a comment. */
export type Answer = { readonly reply: Reply } | { readonly resolved: true };

/** A part of the editorial. */
export type Setting =
  | { readonly witness: Witness }
  | { readonly pair: FormPair }
  | { readonly regularised: FormPair }
  | { readonly standard: Standard };

export type Value = Decision | Span | Answer | Setting;

/** What some cells are to hold. Null empties one. */
export type Values = ReadonlyMap<Key, Value | null>;

export const isHalf = (key: Key): key is Address => typeof key === 'number';
export const isSetting = (key: Key): boolean => !isHalf(key) && key.startsWith('@');
/** Such a cell may change characters anywhere in the book. */
export const isRespelling = (key: Key): boolean => /^@(regularised|standard)/.test(String(key));
export const isDecision = (value: Value | null | undefined): value is Decision =>
  Boolean(value && 'review' in value);
export const isSpan = (value: Value | null | undefined): value is Span =>
  Boolean(value && 'kind' in value);

/** The key of the span that a cell is, or is a part of. */
export const spanKeyOf = (key: string): string => key.split('#', 1)[0]!;

/** Undefined for a half, and for a part of the editorial. */
export function anchorsOf(key: Key): Pick<Span, 'kind' | 'from' | 'to'> | undefined {
  if (isHalf(key) || isSetting(key)) return undefined;
  const [kind, from, to] = spanKeyOf(key).split(':');
  return { kind: kind as Span['kind'], from: Number(from) as Address, to: Number(to) as Address };
}

/** Undefined for a part of the editorial. */
export const addressOfKey = (key: Key): Address | undefined =>
  isHalf(key) ? key : anchorsOf(key)?.from;

export function cellsOfSpan(span: Span | null | undefined): Map<Key, Value> {
  if (span?.kind !== 'comment') return new Map(span ? [[keyOf(span), span]] : []);
  const { replies = [], resolved, ...comment } = span;
  const cells = new Map<Key, Value>([[keyOf(span), comment]]);
  if (resolved) cells.set(`${keyOf(span)}#resolved`, { resolved });
  for (const reply of replies) cells.set(replyKeyOf(span, reply), { reply });
  return cells;
}

export const replyKeyOf = (comment: Span, { id }: Reply): string => `${keyOf(comment)}#reply ${id}`;

/** The span that the cells of one key make. Replies to a comment that is gone make none. */
export function spanOfCells(values: Iterable<Value>): Span | undefined {
  const all = [...values];
  const span = all.find(isSpan);
  if (span?.kind !== 'comment') return span;
  const replies = unitedReplies(all.flatMap((value) => ('reply' in value ? value.reply : [])));
  const comment: Comment = all.some((value) => 'resolved' in value)
    ? { ...span, resolved: true }
    : span;
  return replies.length > 0 ? { ...comment, replies } : comment;
}

export function cellsOfEditorial({ witnesses, pairs, regularised, standard }: Editorial) {
  const cells = new Map<Key, Setting>();
  for (const witness of witnesses) cells.set(`@witness ${witness.siglum}`, { witness });
  for (const pair of pairs) cells.set(`@pair ${[...pair].sort().join(' ')}`, { pair });
  for (const pair of regularised) cells.set(`@regularised ${pair[0]}`, { regularised: pair });
  if (standard) cells.set('@standard', { standard });
  return cells;
}

function editorialOfCells(values: Iterable<Value>): Editorial {
  const all = [...values];
  const { standard } = all.find((value) => 'standard' in value) ?? {};
  return {
    witnesses: all.flatMap((value) => ('witness' in value ? [value.witness] : [])),
    pairs: all.flatMap((value) => ('pair' in value ? [value.pair] : [])),
    regularised: all.flatMap((value) => ('regularised' in value ? [value.regularised] : [])),
    ...(standard && { standard }),
  };
}

export function valueIn(state: BookState, key: Key): Value | null {
  if (isHalf(key)) return state.halves.at(key) ?? null;
  const anchors = anchorsOf(key);
  const cells = anchors
    ? cellsOfSpan(state.spans.find(anchors))
    : cellsOfEditorial(state.editorial);
  return cells.get(key) ?? null;
}

/** The fields that tell where a value came from and how far it was read, and not what it says. */
const UNSAID = ['author', 'origin', 'confidence', 'state'];

const inKeyOrder = (_: string, value: unknown): unknown =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(
        Object.entries(value)
          .filter(([field, held]) => !UNSAID.includes(field) && held !== false)
          .sort(([a], [b]) => (a < b ? -1 : 1)),
      )
    : value;

function wordingOf(value: Value | null): string {
  if (!value) return '';
  if (isDecision(value)) return spell(value.marks);
  if ('witness' in value) return value.witness.fingerprint;
  if ('pair' in value) return [...value.pair].sort().join(' ');
  const isRejected = isSpan(value) && value.state === 'rejected';
  return JSON.stringify([value, isRejected], inKeyOrder);
}

/** Whether a reader would see no difference. */
export const readAlike = (a: Value | null, b: Value | null): boolean =>
  a === b || wordingOf(a) === wordingOf(b);

/** How far a value was decided: not at all, in part, unread, or confirmed. */
export function rankOf(value: Value | null): number {
  if (!value) return 0;
  if (isDecision(value)) return value.only ? 1 : value.review === 'unread' ? 2 : CONFIRMED;
  return isSpan(value) && value.state === 'suggested' ? 2 : CONFIRMED;
}
export const CONFIRMED = 3;

/** Whether two values are one decision, whoever made it and whatever the model had offered. */
export const isSame = (a: Value | null, b: Value | null): boolean =>
  rankOf(a) === rankOf(b) &&
  readAlike(a, b) &&
  (!isDecision(a) || !isDecision(b) || a.only?.join() === b.only?.join());

/** What the cells hold that are not the same after as before. */
export function changesBetween(
  before: ReadonlyMap<Key, Value>,
  after: ReadonlyMap<Key, Value>,
): [Key, Value | null][] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((key): [Key, Value | null] => [key, after.get(key) ?? null])
    .filter(([key, value]) => !isSame(before.get(key) ?? null, value));
}

function put(cells: Map<Key, Value>, key: Key, value: Value | null): void {
  if (value) cells.set(key, value);
  else cells.delete(key);
}

/** The patch that gives some cells of a book these values, and changes no other. */
export function patchOf(state: BookState, values: Values): Required<Omit<Patch, 'action'>> {
  const gaps: [Address, Decision | null][] = [];
  const settings: Map<Key, Value> = cellsOfEditorial(state.editorial);
  const spans = new Map<string, { old: Span | undefined; cells: Map<Key, Value> }>();
  let isEditorialNew = false;
  for (const [key, value] of values) {
    if (isHalf(key)) gaps.push([key, value as Decision | null]);
    else if (isSetting(key)) {
      put(settings, key, value);
      isEditorialNew = true;
    } else {
      if (!spans.has(spanKeyOf(key))) {
        const old = state.spans.find(anchorsOf(key)!);
        spans.set(spanKeyOf(key), { old, cells: cellsOfSpan(old) });
      }
      put(spans.get(spanKeyOf(key))!.cells, key, value);
    }
  }
  return {
    gaps,
    add: [...spans.values()].flatMap(({ cells }) => spanOfCells(cells.values()) ?? []),
    remove: [...spans.values()].flatMap(({ old }) => old ?? []),
    editorial: isEditorialNew ? editorialOfCells(settings.values()) : state.editorial,
  };
}
