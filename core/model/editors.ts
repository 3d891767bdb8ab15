import type { Manifest } from './manifest';

/** Habits that editors differ in. `plain` keeps to ， and 。, and `full` uses ； and ！ freely. */
export const EDITORS = ['usual', 'plain', 'full'] as const;
export type Editor = (typeof EDITORS)[number];

/** Places in a network's style: half the log of a stop's share over the corpus's. */
const [STOPS_KNOWN, SEMICOLON, EXCLAMATION] = [0, 4, 7];
const HABITS = { plain: -1, full: 0.45 };

/** The style to give a network that takes one. `learned` is an adaptation's own. */
export function styleOf(
  editor: Editor,
  { style }: Manifest,
  learned: readonly number[] | undefined = style,
): readonly number[] | undefined {
  if (editor === 'usual' || !learned) return learned;
  const chosen = [...learned];
  chosen[STOPS_KNOWN] = 1;
  chosen[SEMICOLON] = chosen[EXCLAMATION] = HABITS[editor];
  return chosen;
}
