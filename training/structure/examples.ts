import { readFileSync } from 'node:fs';
import { wordingOf, type Wording } from '../../core/structure/blocks';

export interface Block {
  readonly kind: 'heading' | 'byline' | 'paragraph' | 'verse';
  readonly text: string;
  readonly wording: Wording;
}

/** Consecutive blocks of one work. */
export interface Run {
  readonly work: string;
  readonly blocks: readonly Block[];
}

let state = 14;
export const random = (): number =>
  (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;

export const shuffled = <T>(items: readonly T[]): T[] =>
  items
    .map((item) => [random(), item] as const)
    .sort((a, b) => a[0] - b[0])
    .map(([, item]) => item);

const blockOf = (kind: Block['kind'], text: string): Block[] => {
  const wording = wordingOf(text);
  return wording.length > 0 ? [{ kind, text, wording }] : [];
};

export const runsIn = (path: string | number): Run[] =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Run)
    .map(({ work, blocks }) => ({
      work,
      blocks: blocks.flatMap(({ kind, text }) => blockOf(kind, text)),
    }));

const MOST_LINES = 40;

/** The run as people also type it: a sentence, a couplet or a line of verse to a line. */
export function retyped({ work, blocks }: Run): Run {
  const verseEnd = random() < 0.5 ? /(?<=[。？！])/ : /(?<=[，。？！；])/;
  const titled = random() < 0.6;
  const lines = blocks.flatMap((block) =>
    block.kind === 'verse' || block.kind === 'paragraph'
      ? block.text
          .split(block.kind === 'verse' ? verseEnd : /(?<=[。？！])/)
          .slice(0, 8)
          .flatMap((line) => blockOf(block.kind, line))
      : titled
        ? [block]
        : [],
  );
  return { work, blocks: lines.slice(0, 2 + Math.floor(random() ** 2 * MOST_LINES)) };
}

/** A few of the run's blocks, as in a short file. */
export function excerpted({ work, blocks }: Run): Run {
  const from = Math.floor(random() * blocks.length);
  return { work, blocks: blocks.slice(from, from + 2 + Math.floor(random() * 4)) };
}
