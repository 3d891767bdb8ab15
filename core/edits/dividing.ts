// The commands that split, join, and make a heading or a note. They regroup text and move nothing.
import { endsOf } from '../marks/pairs';
import { BY_SCHOLAR, isRemark, keyOf, type Division, type Span } from '../spans/span';
import { addressBefore, gapAt, type Address, type Stretch } from '../text/address';
import { firstAddress } from '../text/blocks';
import { sourceGap } from '../text/book';
import type { BookState, Located } from './book-state';
import { pairingAt, type Draft } from './draft';
import type { Patch } from './edit';
import type { MarkedBlock } from './marked-block';
import type { Outcome } from './outcome';
import { claimed } from './pairing';
import { addressIn, anchorsOf, isPoint } from './selection';

export const DIVIDINGS = ['split', 'join', 'heading', 'note'] as const;

interface Plan {
  readonly add?: readonly Span[];
  readonly remove?: readonly Span[];
  /** The blocks that it regroups, and the kind that their main text is to have. */
  readonly blocks: readonly MarkedBlock[];
  readonly kind: 'heading' | 'paragraph';
}

export const division = (kind: Division['kind'], from: Address, to = from): Span => ({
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
  const plan = { blocks: [block], kind: kindOf(block) } as const;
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
  const plan = { blocks: [block], kind: kindOf(block) } as const;
  // One of the source's notes that was read inline becomes that note again.
  const anchors = anchorsOf(selection);
  const [own, ...others] = state.spans.touching(anchors).filter((span) => !isRemark(span));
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

function readInline(state: BookState, { block: at, proof }: Located): Plan {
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
    ...{ blocks: [block], kind: kindOf(block) },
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

  // Kinds are set anew for the text as it will be grouped, so that none spreads or is lost.
  const reach = { from: plan.blocks[0]!.first, to: plan.blocks.at(-1)!.reach.to };
  const remove = [...(plan.remove ?? []), ...within(state, reach, 'heading', 'paragraph')];
  const regrouping: Patch = { action: 'divide', add: plan.add, remove };
  const next = state.trying(regrouping);
  const blocks = next.blocksOver(reach).map((index) => next.blocks[index]!);
  if (heldBy(blocks) !== heldBy(plan.blocks)) return { objection: 'wouldChangeSpan' };
  const kinds = blocks
    .filter((block) => kindOf(block) !== plan.kind)
    .map(({ passages }) => division(plan.kind, addressBefore(passages[0]!, 0)));

  // The model pairs its own marks within a passage, so a pair that is parted becomes the scholar's.
  for (const pair of how === 'split' ? pairingAt(state, at).pairs : [])
    if (
      pair.from < addressIn(at) &&
      addressIn(at) < pair.to &&
      pair.opener.fixed &&
      pair.closer.fixed
    )
      for (const end of endsOf(pair))
        if (end.placed.origin === 'model') draft.replace(end, claimed(end.placed));
  return { ...regrouping, add: [...(plan.add ?? []), ...kinds] };
}
