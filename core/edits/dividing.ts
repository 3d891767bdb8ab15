// The commands that split, join, make a heading or a note, and change a layer. They regroup text, and move no mark
// but those that keep a pair whole.
import { BY_SCHOLAR, isDivision, keyOf, type REGROUPINGS, type Span } from '../spans/span';
import { addressBefore, gapAt, type Address, type Stretch } from '../text/address';
import { firstAddress } from '../text/blocks';
import { sourceGap } from '../text/book';
import type { Layer } from '../text/layers';
import type { BookState, Located } from './book-state';
import type { Draft } from './draft';
import type { Patch } from './edit';
import { layersFor, type Relayering } from './layering';
import type { MarkedBlock } from './marked-block';
import type { Outcome } from './outcome';
import { joinPairs, keepOutOfNote, partPairs } from './regrouping-pairs';
import { addressIn, anchorsOf, isPoint, located, partsOf } from './selection';

export const DIVIDINGS = ['split', 'join', 'heading', 'note'] as const;

interface Plan {
  readonly add?: readonly Span[];
  readonly remove?: readonly Span[];
  /** The blocks that it regroups, and the kind that their main text is to have if not its own. */
  readonly blocks: readonly MarkedBlock[];
  readonly kind?: 'heading' | 'paragraph';
  /** The gaps at which it parts a passage. */
  readonly cuts?: readonly Located[];
  /** The first gap of the paragraph that it joins to the one before. */
  readonly joined?: Located;
  /** The text that it makes a note of. */
  readonly noted?: Stretch<Located>;
  readonly layers?: Relayering;
}

export const division = (kind: (typeof REGROUPINGS)[number], from: Address, to = from): Span => ({
  ...{ kind, from, to },
  ...BY_SCHOLAR,
});
const kindOf = ({ passages: [main] }: MarkedBlock) =>
  main!.kind === 'heading' ? 'heading' : 'paragraph';
const within = (state: BookState, reach: Stretch<Address>, ...kinds: Span['kind'][]): Span[] =>
  state.spans.touching(reach).filter(({ kind }) => kinds.includes(kind));
const isInner = ({ proof: { passage }, gap }: Located): boolean =>
  gap > 0 && gap < passage.units.length;
const isSealed = ({ proof, gap }: Located): boolean => sourceGap(proof.passage, gap).sealed;

function split(state: BookState, at: Located): Plan | undefined {
  if (at.proof.index > 0 || !isInner(at) || isSealed(at)) return undefined;
  const block = state.blocks[at.block]!;
  const next = addressBefore(at.proof.passage, at.gap);
  const passages = state.base.blockAt(next);
  const first = firstAddress(passages);
  const plan = { blocks: [block], cuts: [at] };
  // Where two paragraphs were joined, they part again as they were read.
  const joins = within(state, { from: first, to: block.reach.to }, 'join').filter(
    ({ from }) => state.base.blockAt(from) === passages,
  );
  const inlined = within(state, { from: first, to: next }, 'inline').length > 0;
  const isSeam = inlined ? first === next : gapAt(passages[0]!, next) === 0;
  return joins.length > 0 && isSeam
    ? { ...plan, remove: joins }
    : { ...plan, add: [division('split', next)] };
}

function join(state: BookState, { block, proof }: Located): Plan | undefined {
  const [before, own] = [state.blocks[block - 1], state.blocks[block]!];
  if (proof.index > 0 || before?.passages[0]!.file !== proof.passage.file) return undefined;
  const [previous, first] = [before.proofs[0]!, addressBefore(proof.passage, 0)];
  const from = (addressBefore(previous.passage, 0) + 1) as Address;
  const base = state.base.blockAt(own.first);
  const beginsInBase = base !== state.base.blockAt(before.reach.to);
  return {
    blocks: [before, own],
    joined: { block, proof, gap: 0 },
    kind: kindOf(before) === kindOf(own) ? kindOf(own) : 'paragraph',
    remove: within(state, { from, to: first }, 'split'),
    add: beginsInBase ? [division('join', firstAddress(base))] : [],
  };
}

function toggleHeading(state: BookState, { block, proof }: Located): Plan | undefined {
  const kind = proof.passage.kind === 'heading' ? 'paragraph' : 'heading';
  return proof.index > 0 ? undefined : { blocks: [state.blocks[block]!], kind };
}

function makeNote(state: BookState, selection: Stretch<Located>): Plan | undefined {
  const { from, to } = selection;
  const isPart = from.proof === to.proof && to.gap - from.gap < from.proof.passage.units.length;
  if (!isPart || isPoint(selection) || from.proof.index > 0 || isSealed(from) || isSealed(to))
    return undefined;
  const block = state.blocks[from.block]!;
  const plan = { blocks: [block], kind: kindOf(block), noted: selection } as const;
  // One of the source's notes that was read inline becomes that note again.
  const anchors = anchorsOf(selection);
  const [own, ...others] = state.spans
    .touching(anchors)
    .filter((span) => isDivision(span) && span.kind !== 'layer');
  const note = state.base
    .blockAt(anchors.from)
    .find((passage) => passage.parent && gapAt(passage, anchors.from) === 0);
  return own?.kind === 'inline' &&
    others.length === 0 &&
    note &&
    gapAt(note, anchors.to) === note.units.length
    ? { ...plan, remove: [own] }
    : { ...plan, add: [division('note', anchors.from, anchors.to)] };
}

function readInline(layered: BookState, cursor: Located): Plan {
  // A note that was parted into layers is read inline whole.
  const blocks = [layered.blocks[cursor.block]!];
  const remove = within(layered, blocks[0]!.reach, 'layer');
  const state = remove.length > 0 ? layered.trying({ action: 'divide', remove }) : layered;
  const { block: at, proof } = located(state, addressIn(cursor));
  const block = state.blocks[at]!;
  const { passage } = proof;
  const size = passage.units.length;
  const made = within(state, block.reach, 'note').filter(({ to }) => gapAt(passage, to) === size);
  const read = state.base.blockAt(addressBefore(passage, 0));
  const unemended = block.layout.base()[proof.index]!;
  // The unit that began the note as it was read, whatever has been read inline at its head since.
  const first = unemended.units
    .map((_, unit) => addressBefore(unemended, unit))
    .findLast((address) =>
      read.some(
        (one) =>
          one.parent && gapAt(one, address) === 0 && !state.spans.find(division('inline', address)),
      ),
    );
  return {
    blocks,
    ...(made.length > 0
      ? { remove: made }
      : { add: [division('inline', first ?? addressBefore(passage, 0))] }),
  };
}

/** For each remark in some blocks, the units that it holds there. */
function heldBy(blocks: readonly MarkedBlock[]): string {
  const held = new Map<string, number>();
  for (const { stored, from, to, replaced = '' } of blocks
    .flatMap(({ proofs }) => proofs)
    .flatMap(({ remarks }) => remarks))
    held.set(keyOf(stored), (held.get(keyOf(stored)) ?? 0) + to - from + replaced.length);
  return [...held].sort().join();
}

/** Kinds and layers are set anew for the text as it will be grouped, so that none spreads or is lost. */
function regrouped(draft: Draft, plan: Plan): Outcome {
  const { state } = draft;
  const reach = { from: plan.blocks[0]!.first, to: plan.blocks.at(-1)!.reach.to };
  const blocksIn = (next: BookState) => next.blocksOver(reach).map((at) => next.blocks[at]!);
  const remove = [...(plan.remove ?? []), ...within(state, reach, 'heading', 'paragraph', 'layer')];
  const blocks = blocksIn(state.trying({ action: 'divide', add: plan.add, remove }));
  const kinds = blocks.flatMap((block) => {
    const first = addressBefore(block.passages[0]!, 0);
    const kind = plan.kind ?? kindOf(state.blockAt(first));
    return kindOf(block) === kind ? [] : division(kind, first);
  });
  const layers = layersFor(plan.blocks, blocks, plan.layers);
  const patch: Patch = {
    action: 'divide',
    add: [...(plan.add ?? []), ...kinds, ...layers],
    remove,
  };
  const made = layers.length > 0 ? blocksIn(state.trying(patch)) : blocks;
  if (heldBy(made) !== heldBy(plan.blocks)) return { objection: 'wouldChangeSpan' };
  return keepPairs(draft, plan) ? patch : { objection: 'wouldCross' };
}

/** Whether the plan can leave every fixed pair whole. */
function keepPairs(draft: Draft, { cuts = [], joined, noted }: Plan): boolean {
  if (!cuts.every((at) => partPairs(draft, at))) return false;
  if (joined) joinPairs(draft, joined);
  return !noted || keepOutOfNote(draft, noted);
}

export function divideAt(
  draft: Draft,
  selection: Stretch<Located>,
  how: (typeof DIVIDINGS)[number],
): Outcome {
  const { state } = draft;
  const at = selection.to;
  const isInline = how === 'note' && isPoint(selection) && at.proof.index > 0;
  const plan = isInline
    ? readInline(state, at)
    : how === 'note'
      ? makeNote(state, selection)
      : { split, join, heading: toggleHeading }[how](state, at);
  if (!plan) return { objection: 'noPlaceForDivision' };
  const outcome = regrouped(draft, plan);
  // As in any editor, the cursor goes on to the new paragraph, where a join takes the split back.
  return how === 'split' && 'action' in outcome
    ? { ...outcome, cursor: addressBefore(at.proof.passage, at.gap) }
    : outcome;
}

/** The selection becomes a passage of its own in the layer. With none, the cursor's whole passage goes there. */
export function changeLayer(
  draft: Draft,
  selection: Stretch<Located>,
  layer: Layer | undefined,
): Outcome {
  const { state } = draft;
  const { to: at } = selection;
  const stretch = isPoint(selection)
    ? { from: { ...at, gap: 0 }, to: { ...at, gap: at.proof.passage.units.length } }
    : selection;
  const parts = partsOf(state, stretch);
  const changing = parts.filter(
    ({ proof: { passage } }) => passage.kind !== 'heading' && passage.layer !== layer,
  );
  const cuts = [stretch.from, stretch.to].filter(
    (end) => isInner(end) && changing.some(({ proof }) => proof === end.proof),
  );
  if (changing.length === 0 || cuts.some(isSealed)) return { objection: 'noPlaceForDivision' };

  const layers = new Map<number, Layer | undefined>();
  for (const { block, proof, from, to } of changing) {
    const { passage, index } = proof;
    // The notes that were more of the same commentary go with it.
    const notes = state.blocks[block]!.passages.filter(
      ({ parent, layer: own }) =>
        parent?.passage === index &&
        parent.gap <= to &&
        (parent.gap > from || from === 0) &&
        own === passage.layer &&
        own !== undefined &&
        layer !== '經',
    );
    const own = passage.ids.subarray(from, Math.max(to, 1));
    for (const ids of [own, ...notes.map(({ ids }) => ids)])
      for (const id of ids) layers.set(id, layer);
  }
  const splits = cuts.flatMap((cut) => split(state, cut) ?? []);
  return regrouped(draft, {
    ...{ blocks: parts.map(({ block }) => state.blocks[block]!), cuts, layers },
    add: splits.flatMap(({ add = [] }) => add),
    remove: splits.flatMap(({ remove = [] }) => remove),
  });
}
