// A short text by which a device's answers are held against the CPU's.
import { LABELS } from '../../core/marks/proof';
import type { Answer, Network } from './network';
import type { Processor } from './processor';

/** Of two lengths, so that a device which mistakes padding is caught. */
const LINES = ['子曰學而時習之不亦說乎有朋自遠方來不亦樂乎', '太史公曰余讀孔氏書想見其為人'];

/** The CPU's network is rounded to int8, which moves a chance by about a hundredth. */
const TOLERANCE = 0.1;

export const probe = (network: Network, processor: Processor): Promise<Answer[]> =>
  network.ask(
    processor,
    LINES.map((line) => {
      const tokens = network.vocabulary.tokensOf({ kind: 'paragraph', units: Array.from(line) });
      return { tokens, known: new Int32Array(2 * tokens.length) };
    }),
  );

/** Compares each stop's chance at each gap inside the text. NaN agrees with nothing. */
export const agree = (found: readonly Answer[], expected: readonly Answer[]): boolean =>
  expected.every(({ stops }, line) =>
    stops.every(
      (chance, at) => at < LABELS || Math.abs(chance - found[line]!.stops[at]!) <= TOLERANCE,
    ),
  );
