// The 專名線 that a passage shows. A name is stored as an underline, in one of three states:
// `confirmed` if the scholar drew or read it, `suggested` if it was accepted unread, or `rejected`.
import type { Marked, SuggestedName } from './proof';
import { anchorsIn, type Stretch } from '../text/address';
import type { PlacedRemark } from '../spans/placing';
import type { Anchored, Remark, Span } from '../spans/span';

export type Underline = Extract<Remark, { kind: 'underline' }>;

export interface ShownName extends SuggestedName {
  /** Only a `suggested` name is undecided. An `unread` one keeps the confidence that it had. */
  readonly state: 'suggested' | 'unread' | 'confirmed';
  /** The span of a name that is decided. It may go on beyond the passage. */
  readonly stored?: PlacedRemark['stored'];
}

export const NAME = { kind: 'underline', line: 'name' } as const;

export const isName = <T extends Span | PlacedRemark>(span: T): span is T & typeof NAME =>
  span.kind === 'underline' && span.line === 'name';

/** Whether a span says that its text is a name, or is none. What was accepted unread says neither. */
export const teachesName = (span: Span): span is typeof NAME & Anchored =>
  isName(span) && span.state !== 'suggested';

/** A suggested name as a span. */
export const spanOfName = (
  { passage }: Marked,
  name: SuggestedName,
  state: Span['state'],
): Underline & Anchored => ({
  ...{ ...NAME, confidence: name.confidence, ...anchorsIn(passage, name) },
  ...{ origin: 'model', state },
});

const nameOf = ({ from, to }: Stretch): string => `${from} ${to}`;

/** The model's names that were not rejected, whether or not a line hides them. */
export function unrejected({ suggestion, rejectedNames }: Marked): readonly SuggestedName[] {
  const names = suggestion?.names ?? [];
  if (!rejectedNames?.length) return names;
  const rejected = new Set(rejectedNames.map(nameOf));
  return names.filter((name) => !rejected.has(nameOf(name)));
}

/** Whether a stretch was confirmed with its names shown, which decides that it has no others. */
export function isReadForNames({ decisions }: Marked, { from, to }: Stretch): boolean {
  for (let gap = from + 1; gap <= to; gap++) if (!decisions.get(gap)?.namesRead) return false;
  return true;
}

/**
 * The scholar's names and, in order among them, the suggested ones that are still open: not rejected,
 * under no line, and not in text that was read for names. Suggestions always hold names, so
 * `suggesting` is the house style's switch.
 */
export function namesOf(proof: Marked, suggesting = true): ShownName[] {
  const lines = proof.remarks.filter(({ kind }) => kind === 'underline');
  const lined = new Uint8Array(lines.length > 0 ? proof.passage.units.length : 0);
  for (const { from, to } of lines) lined.fill(1, from, to);
  const decided = lines
    .filter(isName)
    .map(({ from, to, stored, confidence = 1 }): ShownName =>
      stored.state === 'confirmed'
        ? { from, to, confidence: 1, state: 'confirmed', stored }
        : { from, to, confidence, state: 'unread', stored },
    );
  const suggested = (suggesting ? unrejected(proof) : [])
    .filter(({ from, to }) => !lined.subarray(from, to).includes(1))
    .filter((name) => !isReadForNames(proof, name))
    .map((name): ShownName => ({ ...name, state: 'suggested' }));
  return [...decided, ...suggested].sort((a, b) => a.from - b.from);
}

/** Of names in order, the one that holds a gap or ends at it, or else the one that begins there. */
export const nameAt = <T extends Stretch>(names: readonly T[], gap: number): T | undefined =>
  names.find(({ from, to }) => from <= gap && gap <= to);
