// A scholar who knows the gold goes once through a book in review mode. Each decision is one key,
// and the model reads the passage again after each correction, as it does in the window.
import type { Command } from '../core/edits/command';
import { segmentsBetween } from '../core/edits/runs';
import { stopOf, type Stop } from '../core/text/marks';
import { certaintyAt, DOUBTFUL_BELOW, marksAt, sourceMarksAt } from '../core/marks/proof';
import { depthFor, errorsLeft, levelOf } from '../core/review/budget';
import { choiceAt } from '../core/review/readings';
import { breakRiskAt } from '../core/review/risk';
import { reviewTallyOf } from '../core/review/tally';
import { addressOf, type Address } from '../core/text/address';
import type { Passage } from '../core/text/book';
import { preferences } from '../rpc/schemas';
import { openBare } from './desk';
import { print } from './support';

interface Manner {
  /** Whether doubts are the riskiest breaks, or all that lies below the threshold. */
  readonly breaksFirst: boolean;
  /** Whether choices of readings, and fixes that are offered elsewhere, are taken up. */
  readonly offers: boolean;
}

const MANNERS: Record<string, Manner> = {
  'every doubt alike': { breaksFirst: false, offers: false },
  'breaks first': { breaksFirst: true, offers: false },
  'with readings and repeats': { breaksFirst: true, offers: true },
};

async function play(gold: readonly Passage[], { breaksFirst, offers }: Manner) {
  const { id, api, book, close } = await openBare(gold);
  await book.suggestions.settle(false);
  const proofAt = (block: number) => book.document.state.blocks[block]!.proofs[0]!;
  const goldAt = (block: number, gap: number): Stop | null =>
    stopOf(sourceMarksAt(gold[block]!, gap)) ?? null;
  const shownAt = (block: number, gap: number): Stop | null =>
    stopOf(marksAt(proofAt(block), gap)) ?? null;
  const breakErrors = (): number =>
    gold.flatMap(({ units }, block) =>
      units.filter((_, unit) => !goldAt(block, unit + 1) !== !shownAt(block, unit + 1)),
    ).length;
  const { breaks } = reviewTallyOf(
    gold.map(({ units }, block) => [proofAt(block), { from: 0, to: units.length }]),
    DOUBTFUL_BELOW,
  );
  const depth = depthFor(breaks, preferences.parse({}).reading);
  const [before, expected] = [breakErrors(), errorsLeft(breaks, depth)];
  const count = { keys: 0, read: 0, offered: 0, right: 0 };

  const press = (command: Command) => (count.keys++, api.command(id, command, null));

  /** Every place is read, each wrong one costs a click, and an offer that is all wrong is ignored. */
  async function repeat(fix: Address[]): Promise<void> {
    const places = await api.repeats(id, fix);
    const right = places.filter(({ stops }) =>
      stops.every(({ at, stop }) => {
        const { block, gap } = book.document.state.locate(at)!;
        return goldAt(block, gap) === stop;
      }),
    );
    count.read += places.flatMap(({ stops }) => stops).length;
    count.offered += places.length;
    count.right += right.length;
    if (right.length === 0) return;
    count.keys += places.length - right.length;
    await press({ type: 'stops', purpose: 'repeat', stops: right.flatMap(({ stops }) => stops) });
  }

  /** Whether it was a correction. A reading is taken only if both its stops are the gold's. */
  async function settle(block: number, gap: number): Promise<boolean> {
    const proof = proofAt(block);
    const choice = offers ? choiceAt(proof, gap, depth) : undefined;
    const chosen = choice?.readings.find((reading) =>
      [...reading].every(([at, stop]) => goldAt(block, at) === stop),
    );
    const gaps = chosen ? [...chosen.keys()] : [gap];
    const stops = gaps.map((at) => ({ at: addressOf(proof.passage, at), stop: goldAt(block, at) }));
    const corrects = gaps.some((at) => goldAt(block, at) !== shownAt(block, at));
    const { at, stop } = stops[0]!;
    count.read += gaps.length;
    if (chosen) await press({ type: 'stops', purpose: 'reading', stops });
    else if (!corrects && !choice) await press({ type: 'accept', at, scope: 'gap', seen: null });
    else if (stop) await press({ type: 'mark', at, mark: stop });
    else await press({ type: 'delete', at, which: 'stop' });
    if (corrects && offers) await repeat(stops.map((one) => one.at));
    return corrects;
  }

  const isDoubt = (block: number, gap: number): boolean =>
    breaksFirst
      ? levelOf(breakRiskAt(proofAt(block), gap)) < depth
      : certaintyAt(proofAt(block), gap) < DOUBTFUL_BELOW;
  for (const chunk of book.views.chunks) {
    await book.suggestions.refresh(chunk, true);
    for (const { at, cut } of segmentsBetween(book.document.state, book.views.stretchOf(chunk)))
      for (let gap = cut.from + 1; gap <= cut.to; gap++)
        if (isDoubt(at, gap) && (await settle(at, gap)))
          await book.suggestions.refresh(chunk, false);
  }
  const after = breakErrors();
  close();
  return { ...count, before, after, expected };
}

export async function compareReviews(gold: readonly Passage[]): Promise<void> {
  const results: (Manner & Awaited<ReturnType<typeof play>>)[] = [];
  for (const manner of Object.values(MANNERS))
    results.push({ ...manner, ...(await play(gold, manner)) });
  const rows: Record<string, (result: (typeof results)[number]) => string | number> = {
    'break errors before': ({ before }) => before,
    'break errors after': ({ after }) => after,
    'expected after': ({ breaksFirst, expected }) => (breaksFirst ? Math.round(expected) : ''),
    'gaps read': ({ read }) => read,
    keys: ({ keys }) => keys,
    'gaps read for each removed': ({ read, before, after }) => read / (before - after),
    'keys for each removed': ({ keys, before, after }) => keys / (before - after),
    'repeats right, of those offered': ({ offers, right, offered }) =>
      offers ? `${right}/${offered}` : '',
  };
  const size = gold.reduce((sum, { units }) => sum + units.length, 0);
  print([
    [`${size} characters`, ...Object.keys(MANNERS)],
    ...Object.entries(rows).map(([name, of]) => [name, ...results.map(of)]),
  ]);
}
