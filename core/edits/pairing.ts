// The commands that put, move and take away the ends of quotations and titles.
import {
  closerOf,
  isOpener,
  isStop,
  openerAt,
  openerOf,
  pairKind,
  type Mark,
  type PairKind,
} from '../text/marks';
import { closes } from '../marks/merging';
import { DOUBTFUL_BELOW, type PlacedMark } from '../marks/proof';
import { quoteIn } from '../marks/style';
import { endsOf, isFirm, isFixed, type End, type Pair, type Pairing } from '../marks/pairs';
import { overlap } from '../spans/placing';
import type { Address, Stretch } from '../text/address';
import type { BookState, Located } from './book-state';
import { admits, byScholar, Draft, pairAt, pairingAt } from './draft';
import type { Obstacle, Outcome } from './outcome';
import { addressIn, isPoint, located, partsOf, subjectOf } from './selection';

const kindOf = ({ opener }: Pair): PairKind => pairKind(opener.placed.mark)!;
const holds = (outer: Stretch, inner: Stretch): boolean =>
  outer.from <= inner.from && inner.to <= outer.to;
export const crosses = (a: Stretch, b: Stretch): boolean =>
  a.from < b.to && b.from < a.to && !holds(a, b) && !holds(b, a);
const isSame = (a: End, b: End): boolean => a.address === b.address && a.nth === b.nth;

const missOf = (a: Stretch, b: Stretch): number =>
  Math.abs(a.from - b.from) + Math.abs(a.to - b.to);

export const stretchOf = ({ from, to }: Stretch<Located>): Stretch<Address> => ({
  from: addressIn(from),
  to: addressIn(to),
});

/** The pairs and strays of every passage that a selection lies in. */
export function pairingOver(state: BookState, selection: Stretch<Located>): Pairing {
  const each = partsOf(state, selection).map((part) => pairingAt(state, part));
  return {
    pairs: [...new Set(each.flatMap(({ pairs }) => pairs))],
    strays: each.flatMap(({ strays }) => strays),
  };
}

/** Pairs of a kind alternate as they nest. */
const openerWithin = (kind: PairKind, outer: Mark | undefined): Mark =>
  openerAt(kind, Number(outer !== undefined && quoteIn('corner', outer) === openerAt(kind, 0)));

const byNesting = (a: Pair, b: Pair): number => a.from - b.from || a.opener.nth - b.opener.nth;

/** The opener of the innermost of these pairs, of a kind, that holds the stretch. */
const openerAround = (pairs: readonly Pair[], kind: PairKind, stretch: Stretch): Mark | undefined =>
  pairs
    .filter((pair) => kindOf(pair) === kind && holds(pair, stretch))
    .sort(byNesting)
    .at(-1)?.opener.placed.mark;

/** Gives pairs the shapes of their new depth inside `outer`. The source's own keep theirs. */
function alternate(draft: Draft, pairs: readonly Pair[], kind: PairKind, outer?: Mark): void {
  const open: { to: Address; opener: Mark }[] = [];
  for (const pair of pairs.filter((one) => kindOf(one) === kind).sort(byNesting)) {
    while (open.length > 0 && open.at(-1)!.to < pair.to) open.pop();
    const kept = endsOf(pair).some(({ placed }) => placed.origin === 'source');
    const opener = kept
      ? pair.opener.placed.mark
      : openerWithin(kind, open.at(-1)?.opener ?? outer);
    open.push({ to: pair.to, opener });
    if (closes(opener, pair.closer.placed.mark)) continue;
    for (const end of endsOf(pair))
      draft.amend(end, end === pair.closer ? closerOf(opener) : opener);
  }
}

/** A suggested pair gives way without a word, and none of it may be fixed along with a gap. */
function dismiss(draft: Draft, pairs: readonly Pair[]): void {
  for (const end of pairs.flatMap(endsOf)) draft.amend(end, null);
}

/** Takes away a whole pair, wherever its ends are. */
export function removePair(draft: Draft, pair: Pair): void {
  const { state } = draft;
  for (const end of endsOf(pair)) draft.replace(end, null);
  const others = pairingOver(state, {
    from: located(state, pair.from),
    to: located(state, pair.to),
  }).pairs.filter(({ opener }) => !isSame(opener, pair.opener));
  const inner = others.filter((other) => holds(pair, other) && byNesting(pair, other) < 0);
  const around = others.filter((other) => !inner.includes(other));
  alternate(draft, inner, kindOf(pair), openerAround(around, kindOf(pair), pair));
}

export const obstacleOf = (state: BookState, pair: Pair): Obstacle => ({
  subject: subjectOf(state, pair),
  what: { kind: 'pair', marks: [pair.opener.placed.mark, pair.closer.placed.mark] },
});

/** The mark as the scholar's own, which no suggestion can part from its partner. */
export function claimed(placed: PlacedMark): PlacedMark {
  if (placed.origin === 'model') return byScholar(placed.mark);
  return placed.origin === 'transfer' && pairKind(placed.mark)
    ? { ...placed, review: 'confirmed' }
    : placed;
}

/** What stands in the way of a pair of a kind over a selection, the ends `own` aside. */
function inTheWay(state: BookState, selection: Stretch<Located>, kind: PairKind, own: End[] = []) {
  const stretch = stretchOf(selection);
  const isOwn = (end: End): boolean => own.some((other) => isSame(end, other));
  const { pairs, strays } = pairingOver(state, selection);
  // A suggested partner for one of these ends is out of date, and is no pair of its own.
  const others = pairs.filter((pair) => !endsOf(pair).some(isOwn));
  const isInside = ({ address, placed: { mark } }: End): boolean =>
    isOpener(mark)
      ? stretch.from <= address && address < stretch.to
      : stretch.from < address && address <= stretch.to;
  return {
    others,
    crossed: others.filter((pair) => crosses(pair, stretch)),
    strays: strays.filter(
      (end) => end.fixed && !isOwn(end) && pairKind(end.placed.mark) === kind && isInside(end),
    ),
    outdated: pairs
      .filter((pair) => !others.includes(pair))
      .flatMap(endsOf)
      .filter((end) => !end.fixed && !isOwn(end)),
  };
}

/**
 * Gives the shape of a pair of a kind over a stretch, and those inside it theirs. `outer` says
 * whether it holds a pair over the very same units, and `kept` is a shape that it must have.
 */
function nest(
  draft: Draft,
  others: readonly Pair[],
  kind: PairKind,
  stretch: Stretch,
  outer: boolean,
  kept?: Mark,
): Mark {
  const inner = others.filter((pair) => holds(stretch, pair) && (outer || !holds(pair, stretch)));
  const around = others.filter((pair) => !inner.includes(pair));
  const opener = kept ?? openerWithin(kind, openerAround(around, kind, stretch));
  alternate(draft, inner, kind, opener);
  return opener;
}

/** A stop that the model doubts is a question of its own, and stays one beside the new pair. */
function confirmEnds(draft: Draft, { from, to }: Stretch<Located>): void {
  for (const at of [from, to]) {
    const stop = draft.marksAt(at).find(({ mark }) => isStop(mark));
    const isDoubtful = stop?.origin === 'model' && stop.confidence < DOUBTFUL_BELOW;
    if (!isDoubtful || at.proof.decisions.has(at.gap)) draft.confirm(at);
  }
}

/** Puts a pair around a selection. A draft may take many, each over other text. */
export function enclose(
  draft: Draft,
  selection: Stretch<Located>,
  kind: PairKind,
  replacing = false,
): Outcome {
  const { state } = draft;
  const { from, to } = selection;
  const stretch = stretchOf(selection);
  if (isPoint(selection)) return { objection: 'noSelection' };
  if (!admits(from, '「') || !admits(to, '」')) return { objection: 'noPlaceForMark' };
  const { others, crossed, strays } = inTheWay(state, selection, kind);
  const same = others.find(
    (pair) => kindOf(pair) === kind && holds(pair, stretch) && holds(stretch, pair),
  );
  if (same) {
    for (const end of endsOf(same)) draft.replace(end, claimed(end.placed));
    confirmEnds(draft, selection);
    return { action: 'mark' };
  }

  // The model had one end right, and the scholar is correcting the other.
  const corrected = others.filter(
    (pair) =>
      kindOf(pair) === kind &&
      !isFixed(pair) &&
      (pair.from === stretch.from || pair.to === stretch.to),
  );
  const rival = corrected.sort((a, b) => missOf(a, stretch) - missOf(b, stretch))[0];
  const fixed = crossed.filter(isFixed);
  if (fixed.some((pair) => kindOf(pair) !== kind)) return { objection: 'wouldCross' };
  // 《》 and a wavy line say the same thing.
  const lines = new Set(
    partsOf(state, selection).flatMap((part) =>
      part.proof.remarks
        .filter((line) => line.kind === 'underline' && line.line === kind && overlap(line, part))
        .map(({ stored }) => stored),
    ),
  );
  const obstacles = [
    ...fixed.map((pair) => obstacleOf(state, pair)),
    ...strays.map(({ placed: { mark } }): Obstacle => ({
      subject: '',
      what: { kind: 'pair', marks: [mark, ''] },
    })),
    ...Array.from(lines, (line) => ({ subject: subjectOf(state, line), what: line })),
  ];
  if (obstacles.length > 0 && !replacing) return { obstacles };

  confirmEnds(draft, selection);
  for (const stray of strays) draft.replace(stray, null);
  dismiss(draft, crossed);
  for (const end of rival ? endsOf(rival) : []) draft.replace(end, null);
  const staying = others.filter((pair) => !crossed.includes(pair) && pair !== rival);
  const outer = kind === 'quote';
  // At a paragraph's head, the shape of a quotation that is still open would take that one up again.
  const open =
    from.gap === 0 && from.proof.index === 0 && outer ? state.pairs.openAt(from.block) : undefined;
  const opener = nest(
    draft,
    staying,
    kind,
    stretch,
    outer,
    open && openerWithin(kind, open.placed.mark),
  );
  draft.putEnd(from, byScholar(opener), stretch.to, outer);
  draft.putEnd(to, byScholar(closerOf(opener)), stretch.from, outer);
  return { action: 'mark', remove: [...lines] };
}

/** Makes one pair of an end that stays where it is and one that is put at `at`. */
function complete(draft: Draft, staying: End, at: Located, leaving: End[], moved?: Pair): Outcome {
  const { state } = draft;
  const opens = !isOpener(staying.placed.mark);
  const other = located(state, staying.address);
  const selection = opens ? { from: at, to: other } : { from: other, to: at };
  const stretch = stretchOf(selection);
  const kind = pairKind(staying.placed.mark)!;
  const { others, crossed, strays, outdated } = inTheWay(state, selection, kind, [
    ...[staying, ...leaving],
    ...(moved?.resumed ?? []),
  ]);
  const resumed = moved?.resumed.filter((end) => !leaving.includes(end)) ?? [];
  if (stretch.from >= stretch.to) return { objection: 'noPlaceForMark' };
  if (strays.length > 0 || crossed.some(isFixed)) return { objection: 'wouldCross' };

  draft.confirm(at).replace(staying, claimed(staying.placed));
  for (const end of leaving) draft.replace(end, null);
  for (const end of outdated) draft.amend(end, null);
  dismiss(draft, crossed);
  const kept = [staying, ...leaving].find(({ placed }) => placed.origin === 'source');
  const outer = moved ? holds(moved, stretch) : kind === 'quote';
  const opener = nest(
    draft,
    others.filter((pair) => !crossed.includes(pair)),
    ...([kind, stretch, outer] as const),
    kept && (moved?.opener.placed.mark ?? openerOf(kept.placed.mark)),
  );
  const shaped = ({ placed }: End): PlacedMark =>
    placed.origin === 'source' ||
    closes(opener, isOpener(placed.mark) ? closerOf(placed.mark) : placed.mark)
      ? claimed(placed)
      : { ...claimed(placed), mark: isOpener(placed.mark) ? opener : closerOf(opener) };
  for (const end of [staying, ...resumed]) draft.replace(end, shaped(end));
  const put = moved ? shaped(leaving[0]!) : byScholar(opens ? opener : closerOf(opener));
  draft.putEnd(at, put, staying.address, outer);
  // The end that stays may now be the outer of those in its gap.
  if (!moved) draft.replace(staying, null).putEnd(other, shaped(staying), addressIn(at), outer);
  return { action: 'mark', moved: put.mark };
}

/** The nearest fixed end on the other side of a gap that has no fixed partner yet. */
function awaited(state: BookState, at: Located, kind: PairKind, opens: boolean): End | undefined {
  const address = addressIn(at);
  const { pairs, strays } = pairingAt(state, at);
  const halfMade = pairs.filter(({ opener, closer }) => !opener.fixed || !closer.fixed);
  const elsewhere = at.proof.index === 0 ? state.pairs.waiting : [];
  const around = pairs.filter((pair) => pair.complete && pair.from < address && address < pair.to);
  return [...halfMade.flatMap(endsOf), ...strays, ...elsewhere]
    .filter(
      (end) =>
        end.fixed &&
        pairKind(end.placed.mark) === kind &&
        isOpener(end.placed.mark) !== opens &&
        (opens ? end.address > address : end.address < address) &&
        around.every((pair) => pair.from <= end.address && end.address <= pair.to) &&
        // One that was accepted from the model speaks only for the text that the model gave it.
        (isFirm(end) ||
          !halfMade.some(
            (pair) => endsOf(pair).includes(end) && !holds(pair, { from: address, to: address }),
          )),
    )
    .sort((a, b) => (a.address - b.address || a.nth - b.nth) * (opens ? 1 : -1))[0];
}

function isTakenAlong(state: BookState, { address, fixed, placed }: End): boolean {
  const { proof, gap } = located(state, address);
  return fixed && placed.origin === 'model' && !proof.decisions.has(gap);
}

/** Repeats a long quotation's opener at the head of a paragraph. */
function takeUp(draft: Draft, { opener, to }: Pair, block: number): void {
  const head = { block, proof: draft.state.blocks[block]!.proofs[0]!, gap: 0 };
  draft.putEnd(head, byScholar(opener.placed.mark), to, true);
}

/** Puts one end of a pair. It answers the nearest end that waits for one, in whatever paragraph. */
export function putSide(
  draft: Draft,
  at: Located,
  kind: PairKind,
  side: 'opener' | 'closer',
): Outcome {
  const { state } = draft;
  const opens = side === 'opener';
  const address = addressIn(at);
  if (!admits(at, opens ? '「' : '」')) return { objection: 'noPlaceForMark' };
  const { pairs, strays } = pairingAt(state, at);
  const models = pairs.filter((pair) => !pair.complete || pair.opener.placed.origin === 'model');
  const shown = [...models.flatMap(endsOf), ...strays].find(
    ({ address: own, placed: { mark } }) =>
      own === address && pairKind(mark) === kind && isOpener(mark) === opens,
  );
  const partner = awaited(state, at, kind, opens);
  const answered = shown && pairAt(state, at, shown.nth);
  if (shown && answered && endsOf(answered).every(({ fixed }) => fixed)) {
    draft.confirm(at);
    return { action: 'mark' };
  }
  if (partner) return complete(draft, partner, at, shown ? [shown] : []);

  const innermost = pairs
    .filter((pair) => kindOf(pair) === kind && pair.from < address && address < pair.to)
    .sort(byNesting)
    .at(-1);
  // A closer that was only taken along with its opener gives way to the scholar's own.
  if (!opens && !shown && innermost && isTakenAlong(state, innermost.closer))
    return moveEndTo(draft, innermost, innermost.closer, at);
  const isHead = opens && kind === 'quote' && at.gap === 0 && at.proof.index === 0;
  const isTakenUp = innermost?.resumed.some((end) => end.address === address) ?? false;

  draft.confirm(at);
  if (isHead && innermost && !isTakenUp) {
    const last = located(state, (innermost.resumed.at(-1) ?? innermost.opener).address).block;
    // Its next paragraph is told by the one before, so none is passed over.
    for (let block = last + 1; block <= at.block; block++) takeUp(draft, innermost, block);
  } else if (shown) draft.replace(shown, claimed(shown.placed));
  else {
    const unclosed = strays.findLast(
      ({ address: own, placed: { mark } }) =>
        own < address && isOpener(mark) && pairKind(mark) === kind,
    );
    const outer = innermost?.opener.placed.mark ?? unclosed?.placed.mark;
    // A closer ends the suggested pair that it is in.
    const opener =
      !opens && innermost && !isFixed(innermost)
        ? innermost.opener.placed.mark
        : openerWithin(kind, outer);
    draft.putEnd(
      at,
      byScholar(opens ? opener : closerOf(opener)),
      undefined,
      kind === 'quote' && !isTakenUp,
    );
  }
  return { action: 'mark' };
}

/** The openers that take a quotation up again go, and come, with the paragraphs that it loses or gains. */
function moveEndTo(draft: Draft, pair: Pair, end: End, to: Located): Outcome {
  const opens = end === pair.opener;
  const lost = pair.resumed.filter(({ address }) =>
    opens ? address <= addressIn(to) : address >= addressIn(to),
  );
  const outcome = complete(draft, opens ? pair.closer : pair.opener, to, [end, ...lost], pair);
  if ('action' in outcome && opens && pair.resumed.length > 0)
    for (let block = located(draft.state, end.address).block; block > to.block; block--)
      takeUp(draft, pair, block);
  return outcome;
}

/** Moves one of a gap's paired marks to the next gap. Its partner stays its partner. */
export function moveEnd(draft: Draft, at: Located, nth: number, to: Located): Outcome {
  const placed = draft.marksAt(at)[nth]!;
  const pair = pairAt(draft.state, at, nth);
  const end = pair && endsOf(pair).find((one) => one.nth === nth && one.address === addressIn(at));
  if (!admits(to, placed.mark) || pair?.resumed.includes(end!))
    return { objection: 'noPlaceForMark' };
  draft.confirm(at);
  if (pair) return moveEndTo(draft, pair, end!, to);
  draft.replace({ address: addressIn(at), nth }, null).confirm(to);
  draft.putEnd(to, claimed(placed), undefined, pairKind(placed.mark) === 'quote');
  return { action: 'move', moved: placed.mark };
}
