// What the Emend dialog is about: the selection, the gap at the cursor, or a verdict that is there already.
import type { Subject } from '../../core/editions/draft';
import { isVerdict, type Ruling } from '../../core/edits/settling';
import { keyOf, type Anchored } from '../../core/spans/span';
import type { Segment } from '../../core/structure/segments';
import type { Stretch } from '../../core/text/address';
import { remarkAt } from './deciding';
import type { EditorState } from './state.svelte';

export type Earlier = Ruling & Anchored;

/** `old` is to be reworded. One that is only `beside` the cursor is offered in place of a new supply. */
export function earlierAt(editor: EditorState): { old?: Earlier; beside?: Earlier } {
  const { spot, selected, panel, collating } = editor;
  const { segment, from, to } = selected[0] ?? { ...spot!, from: spot!.gap, to: spot!.gap };
  const parts = segment.remarks.filter(
    (part) => part.kind === 'emendation' && part.from <= from && to <= part.to,
  );
  const stored = (found: (typeof parts)[number] | undefined): Earlier | undefined =>
    found && isVerdict(found.stored) ? found.stored : undefined;
  const shown = panel === 'variants' ? collating.variant?.verdict : undefined;
  if (selected.length > 0) {
    const whole =
      remarkAt(editor, 'emendation') ?? (selected.length === 1 ? stored(parts[0]) : undefined);
    return { old: whole ?? remarkAt(editor, 'variant') };
  }
  const around = parts.find(
    (part) => to < part.to && (part.from < from || part.stored.from === part.stored.to),
  );
  if (around) return { old: stored(around) };
  const beside = stored(parts[0]) ?? remarkAt(editor, 'variant');
  const isShown = shown?.state === 'confirmed' && beside && keyOf(shown) === keyOf(beside);
  return isShown || (beside?.kind === 'variant' && parts.length === 0)
    ? { old: beside, beside }
    : { beside };
}

/** The base text under some edited text, and the words of a reading that go on before and after it. */
function beneath(segment: Segment, { from, to }: Stretch) {
  const text = (first: number, end: number): string =>
    segment.passage.units.slice(first, Math.max(first, end)).join('');
  const parts = segment.remarks.filter(
    (part) => part.kind === 'emendation' && part.from < to && from < part.to,
  );
  let [replaced, at] = ['', from];
  for (const part of parts)
    [replaced, at] = [replaced + text(at, part.from) + part.replaced, part.to];
  return {
    ...{ segment, from: Math.min(from, parts[0]?.from ?? from), to: Math.max(to, at) },
    replaced: replaced + text(at, to),
    stays: [text(parts[0]?.from ?? from, from), text(to, at)],
  };
}

/**
 * The words of the base text that a verdict, or else the selection, is about. A selection takes in any
 * emendation that it overlaps, and `stays` is what is left of their readings on either side of it.
 */
export function subjectOf(
  editor: EditorState,
  old: Earlier | undefined,
): Subject & { readonly stays: readonly [string, string] } {
  const { view, spot } = editor;
  const emended = [...view.segments.values()]
    .sort((a, b) => a.key - b.key)
    .flatMap((segment) =>
      segment.remarks
        .filter(({ kind, stored }) => kind === 'emendation' && old && keyOf(stored) === keyOf(old))
        .map(({ from, to, replaced = '' }) => ({ segment, from, to, replaced })),
    );
  const selected = (old ? view.partsOf(old) : editor.selected).map((part) =>
    beneath(part.segment, part),
  );
  const parts = old?.kind === 'emendation' ? emended : selected;
  const { segment, gap } = spot!;
  const [first = { segment, from: gap }, last = { segment, to: gap }] = [parts[0], parts.at(-1)];
  return {
    base: parts.map(({ replaced }) => replaced).join(''),
    before: first.segment.passage.units[first.from - 1] ?? '',
    after: last.segment.passage.units[last.to] ?? '',
    simplified: view.opened.language === 'zh-Hans',
    stays: old ? ['', ''] : [selected[0]?.stays[0] ?? '', selected.at(-1)?.stays[1] ?? ''],
  };
}
