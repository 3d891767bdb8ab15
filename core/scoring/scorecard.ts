// Scores suggestions against the marks of their own source. `docs/developing/figures.md` defines each figure.
import { excerpt, spell } from '../marks/excerpt';
import { isOpener, labelOf, pairKind, STOPS, stopOf, type PairKind } from '../text/marks';
import { pairingOf } from '../marks/pairs';
import {
  freshProof,
  LABELS,
  marksAt,
  sourceMarksAt,
  stopCertaintyAt,
  type PlacedMark,
  type Proof,
} from '../marks/proof';
import { BreakScorecard, type BreakScores } from './breaks';
import { Calibration } from './calibration';
import { addCounts, figuresOf, noCounts, StopCounts, type Counts, type Figures } from './counts';
import type { NameScores } from './names';
import { Ranking } from './ranking';

/** Passages shorter than this are not scored. */
export const SHORTEST_SCORED = 10;

export const GROUPINGS = ['category', 'genre', 'work'] as const;
export type Provenance = Partial<Record<(typeof GROUPINGS)[number], string>> & {
  readonly work: string;
};

const KINDS = ['quote', 'title'] as const;
/** A work with fewer gold marks of a kind than this for each gap does not use them. */
const LEAST_USE: Record<PairKind, number> = { quote: 2e-3, title: 1e-3 };
const WORST = 20;

export interface Scores {
  readonly gaps: number;
  readonly break: Figures;
  readonly mark: Figures;
  readonly marks: Readonly<Record<string, Figures>>;
  /** Over the works that use them. */
  readonly quotes: Figures;
  readonly titles: Figures;
}

export interface Evaluation extends Scores, BreakScores {
  readonly passages: number;
  readonly unbalanced: number;
  /** Only where the gold labels names and the model suggests them. */
  readonly names?: NameScores;
  /** Gold by row and suggestion by column: no stop, then each stop. */
  readonly confusion: readonly (readonly number[])[];
  readonly calibration: {
    readonly error: number;
    readonly bins: readonly { stops: number; confidence: number; accuracy: number }[];
  };
  /** For each percent of the gaps, least certain first, the percent of errors that they hold. */
  readonly errorsFound: readonly number[];
  readonly by: Record<(typeof GROUPINGS)[number], Record<string, Scores>>;
  readonly worst: readonly {
    work: string;
    errors: number;
    gaps: number;
    gold: string;
    suggested: string;
  }[];
}

interface Sheet {
  readonly provenance: Provenance;
  gaps: number;
  readonly confusion: Uint32Array;
  readonly pairs: Record<PairKind, Counts>;
}

function pairCounts(
  kind: PairKind,
  gold: readonly PlacedMark[],
  found: readonly PlacedMark[],
): Counts {
  const count = (marks: readonly PlacedMark[], opens: boolean): number =>
    marks.filter(({ mark }) => pairKind(mark) === kind && isOpener(mark) === opens).length;
  const [opens, closes] = [true, false].map(
    (side) => [count(gold, side), count(found, side)] as const,
  );
  return {
    gold: opens![0] + closes![0],
    found: opens![1] + closes![1],
    right: Math.min(...opens!) + Math.min(...closes!),
  };
}

const confusionOf = (sheets: readonly Sheet[]): number[][] =>
  Array.from({ length: LABELS }, (_, gold) =>
    Array.from({ length: LABELS }, (_, found) =>
      sheets.reduce((sum, { confusion }) => sum + confusion[gold * LABELS + found]!, 0),
    ),
  );

function scoresOf(sheets: readonly Sheet[]): Scores {
  const stops = new StopCounts();
  const each = STOPS.map(noCounts);
  confusionOf(sheets).forEach((row, gold) =>
    row.forEach((count, found) => {
      const counts = { gold: gold && count, found: found && count, right: gold && found && count };
      addCounts(stops.break, counts);
      addCounts(stops.mark, { ...counts, right: gold === found ? counts.right : 0 });
      if (gold)
        addCounts(each[gold - 1]!, { gold: count, found: 0, right: gold === found ? count : 0 });
      if (found) each[found - 1]!.found += count;
    }),
  );
  const [quotes, titles] = KINDS.map((kind) => {
    const counts = noCounts();
    for (const { pairs, gaps } of sheets)
      if (pairs[kind].gold >= LEAST_USE[kind] * gaps) addCounts(counts, pairs[kind]);
    return figuresOf(counts);
  });
  return {
    gaps: sheets.reduce((sum, { gaps }) => sum + gaps, 0),
    ...stops.figures(),
    marks: Object.fromEntries(STOPS.map((stop, at) => [stop, figuresOf(each[at]!)])),
    quotes: quotes!,
    titles: titles!,
  };
}

const whole = (proof: Proof): string => {
  const size = proof.passage.units.length;
  return spell(marksAt(proof, 0)) + excerpt(proof, 0, size) + spell(marksAt(proof, size));
};

export class Scorecard {
  private readonly sheets = new Map<string, Sheet>();
  private readonly calibration = new Calibration();
  private readonly ranking = new Ranking();
  private readonly breaks = new BreakScorecard();
  private worst: { work: string; errors: number; gaps: number; proof: Proof }[] = [];
  private passages = 0;
  private unbalanced = 0;

  /** The proof's suggestion must have been made without its source's marks. */
  add(proof: Proof, provenance: Provenance): void {
    const { work } = provenance;
    const sheet = this.sheets.get(work) ?? {
      provenance,
      gaps: 0,
      confusion: new Uint32Array(LABELS ** 2),
      pairs: { quote: noCounts(), title: noCounts() },
    };
    this.sheets.set(work, sheet);
    const gaps = proof.passage.units.length;
    let errors = 0;
    for (let gap = 0; gap <= gaps; gap++) {
      const [gold, found] = [sourceMarksAt(proof.passage, gap), marksAt(proof, gap)];
      if (gold.length + found.length > 0)
        for (const kind of KINDS) addCounts(sheet.pairs[kind], pairCounts(kind, gold, found));
      if (gap === 0) continue;
      const [goldLabel, label, certainty] = [
        labelOf(stopOf(gold)),
        labelOf(stopOf(found)),
        stopCertaintyAt(proof, gap),
      ];
      const wrong = Number(goldLabel !== label);
      sheet.confusion[goldLabel * LABELS + label]!++;
      errors += wrong;
      this.ranking.add(certainty, wrong > 0);
      if (label) this.calibration.add(certainty, !wrong);
    }
    this.breaks.add(proof);
    sheet.gaps += gaps;
    this.passages++;
    this.unbalanced += Number(pairingOf(proof).strays.length > 0);
    // The added gaps keep very short passages from filling the list.
    this.worst = [...this.worst, { work, errors, gaps, proof }]
      .sort((a, b) => b.errors / (b.gaps + 30) - a.errors / (a.gaps + 30))
      .slice(0, WORST);
  }

  result(): Evaluation {
    const sheets = [...this.sheets.values()];
    const scores = scoresOf(sheets);
    const by = (grouping: (typeof GROUPINGS)[number]): Record<string, Scores> => {
      const names = new Set(sheets.flatMap(({ provenance }) => provenance[grouping] ?? []));
      return Object.fromEntries(
        [...names].map((name) => [
          name,
          scoresOf(sheets.filter(({ provenance }) => provenance[grouping] === name)),
        ]),
      );
    };
    return {
      ...scores,
      passages: this.passages,
      unbalanced: this.unbalanced,
      confusion: confusionOf(sheets),
      calibration: {
        error: this.calibration.error,
        bins: this.calibration.bins.map(({ count, ...bin }) => ({ stops: count, ...bin })),
      },
      errorsFound: this.ranking.errorsFound(),
      ...this.breaks.result(),
      by: { category: by('category'), genre: by('genre'), work: by('work') },
      worst: this.worst
        .filter(({ errors }) => errors > 0)
        .map(({ proof, ...rest }) => ({
          ...rest,
          gold: whole(freshProof(0, proof.passage)),
          suggested: whole(proof),
        })),
    };
  }
}
