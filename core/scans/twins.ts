// Cutters made hardly any difference within a few sets of characters, so no reading of one is quite safe.
import type { Guess } from './page';

const TWINS = ['日曰', '己已巳', '戊戌戍', '刺剌'];
const LEAST_CHANCE = 0.03;

/** The set that the likeliest guess is in, or none. */
export const twinsOf = ([best]: readonly Guess[]): string[] => [
  ...(TWINS.find((set) => best && set.includes(best.text)) ?? ''),
];

/** Gives each twin of the likeliest guess some chance. */
export function withTwins(guesses: readonly Guess[]): Guess[] {
  const twins = twinsOf(guesses);
  const chanceOf = (twin: string): number =>
    Math.max(
      guesses.find(({ text }) => text === twin)?.confidence ?? 0,
      LEAST_CHANCE * guesses[0]!.confidence,
    );
  return [
    ...guesses.filter(({ text }) => !twins.includes(text)),
    ...twins.map((text) => ({ text, confidence: chanceOf(text) })),
  ];
}
