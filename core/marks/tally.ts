import { certaintyAt, DOUBTFUL_BELOW, type Marked } from './proof';

/** The state of some gaps, in figures that add up. */
export interface Tally {
  readonly gaps: number;
  readonly doubtful: number;
}

export const NO_TALLY: Tally = { gaps: 0, doubtful: 0 };

export const addTallies = (a: Tally, b: Tally): Tally => ({
  gaps: a.gaps + b.gaps,
  doubtful: a.doubtful + b.doubtful,
});

/** There are as many gaps as characters, and doubts of every kind count alike. */
export function tallyOf(proof: Marked): Tally {
  const gaps = proof.passage.kind === 'heading' ? 0 : proof.passage.units.length;
  let doubtful = 0;
  for (let gap = 0; gap <= gaps; gap++) if (certaintyAt(proof, gap) < DOUBTFUL_BELOW) doubtful++;
  return { gaps, doubtful };
}

/** How far a book has come. Headings take no stops, so they count for neither figure. */
export interface DecidedCounts {
  readonly characters: number;
  readonly decided: number;
}

export function countsOf(proofs: Iterable<Marked>): DecidedCounts {
  let [characters, decided] = [0, 0];
  for (const { passage, decisions } of proofs) {
    if (passage.kind === 'heading') continue;
    characters += passage.units.length;
    decided += decisions.size - Number(decisions.has(0));
  }
  return { characters, decided };
}
