import { resolved } from '../text/entities';
import { marksAt, type Marked } from './proof';

export const spell = (marks: readonly { readonly mark: string }[]): string =>
  marks.map(({ mark }) => mark).join('');

/** Units `from` to `to` with the marks between them, but not those at either end. */
export function excerpt(proof: Marked, from: number, to: number): string {
  const { units } = proof.passage;
  let text = '';
  for (let unit = Math.max(from, 0); unit < Math.min(to, units.length); unit++)
    text += (text && spell(marksAt(proof, unit))) + resolved(units[unit]!);
  return text;
}

export interface Context {
  readonly before: string;
  readonly after: string;
}

const REACH = 10;

/** The punctuated text on either side of a gap. */
export const contextOf = (proof: Marked, gap: number): Context => ({
  before: excerpt(proof, gap - REACH, gap),
  after: excerpt(proof, gap, gap + REACH),
});
