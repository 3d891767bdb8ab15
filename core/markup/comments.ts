// The comments that a reader added to a document, and what became of those that it was exported with.
import { afterId, beforeId, firstWhere, type Address, type Stretch } from '../text/address';
import { placeOfCell, type Cell } from './cells';
import { addressNear } from './places';
import {
  isText,
  type Printed,
  type PrintedComment,
  type WordDocument,
  type Signature,
  type WordComment,
} from './printed';
import { placeNear, shortened, spelt, WORDS } from './unplaced';

/** Words for the comment on a stretch, or with null the wish to resolve it. */
export interface Said extends Stretch<Address> {
  readonly by: Signature;
  readonly text: string | null;
  /** It tells this from whatever else the document says, however the book has changed. */
  readonly where: string;
}

/** The units that a comment is on, and its words if the book would not show them there. */
function subjectOf(printed: Printed, cells: readonly Cell[], comment: WordComment) {
  const [from, to] = [comment.from, comment.to].map((letter) =>
    firstWhere(cells.length, (nth) => cells[nth]!.at >= letter),
  );
  const held = cells.slice(from, to);
  const places = held.filter(({ piece }) => piece?.role === 'units').map(placeOfCell);
  const isMain = (passage: number): boolean => !printed.passages[passage]!.parent;
  // A span lies in one note, or has both its ends in the main text.
  const inMain = places.filter(({ passage }) => isMain(passage));
  const own =
    inMain.length > 0 ? inMain : places.filter(({ passage }) => passage === places[0]!.passage);
  const ids = own.flatMap(({ passage, gap }) => printed.passages[passage]!.ids[gap] ?? []);
  const place = own[0] ?? placeNear(cells, from!);
  const near = addressNear(printed, place);
  const isShown = ids.length > 0 || held.every(({ piece }) => isText(piece) && piece.mark);
  return {
    span:
      ids.length > 0
        ? { from: beforeId(ids[0]!), to: afterId(ids.at(-1)!) }
        : { from: near, to: near },
    where: `${place.passage} ${place.gap}`,
    quoted: isShown ? '' : `【${shortened(spelt(held))}】`,
  };
}

export function saidIn(
  printed: Printed,
  { comments, saver }: WordDocument,
  cells: readonly Cell[],
): Said[] {
  const subjects = new Map(comments.map((one) => [one, subjectOf(printed, cells, one)]));
  const missing = new Set(printed.comments);
  const known = new Map<WordComment, PrintedComment>();
  const byHash = new Map<string, PrintedComment[]>();
  for (const old of missing) if (!byHash.get(old.hash)?.push(old)) byHash.set(old.hash, [old]);
  // The reader may have written the same words elsewhere, so those at their old place are known first.
  for (const anywhere of [false, true])
    for (const comment of comments.filter((one) => !known.has(one))) {
      const { to } = subjects.get(comment)!.span;
      const old = byHash
        .get(comment.hash)
        ?.find((one) => missing.has(one) && (anywhere || one.span?.to === to));
      if (old && missing.delete(old)) known.set(comment, old);
    }

  // LibreOffice 7.4 saves a reply as a comment of its own, at the end of the one that it answers.
  const inOrder = [...comments].sort(
    (a, b) =>
      Number(known.has(b)) - Number(known.has(a)) ||
      Number(a.from === a.to) - Number(b.from === b.to) ||
      a.madeAt.localeCompare(b.madeAt),
  );
  const firsts = new Map<string, WordComment>();
  const said: Said[] = [];
  for (const comment of inOrder) {
    const { from, to, parent, resolved, name, madeAt } = comment;
    const first = parent ?? firsts.get(`${from} ${to}`) ?? comment;
    for (const key of [`${from} ${to}`, `${to} ${to}`])
      if (!firsts.has(key)) firsts.set(key, first);
    const { where, quoted, span } = subjects.get(first)!;
    const at = { ...(known.get(first)?.span ?? span), where };
    const text = (first === comment ? quoted : '') + comment.text;
    if (!known.has(comment)) said.push({ ...at, by: { name, madeAt }, text });
    if (first === comment && resolved && !known.get(comment)?.resolved)
      said.push({ ...at, by: saver, text: null });
  }
  for (const { span, hash } of missing)
    said.push({
      ...(span ?? { from: beforeId(0), to: beforeId(0) }),
      ...{ by: saver, text: WORDS[printed.language].deleted, where: hash },
    });
  // A comment is resolved once all its replies are in.
  return said.sort((a, b) => Number(a.text === null) - Number(b.text === null));
}
