// `npm run bench [NAME] [FILE...]`. `docs/developing/figures.md` holds the current figures.
import { accuracy } from './accuracy';
import { collate } from './collate';
import { cores } from './cores';
import { edition } from './edition';
import { editor } from './editor';
import { halves } from './halves';
import { memory } from './memory';
import { merge } from './merge';
import { opening } from './opening';
import { references } from './references';
import { review } from './review';
import { scans } from './scans';
import { scholar } from './scholar';
import { speed } from './speed';
import { clearScratch } from './support';
import { transfer } from './transfer';

const BENCHMARKS: Record<string, (paths: string[]) => Promise<void>> = {
  speed,
  cores,
  memory,
  editor,
  opening,
  edition,
  transfer,
  collate,
  merge,
  accuracy,
  halves,
  review,
  scholar,
  references,
  scans,
};

const [name = 'speed', ...paths] = process.argv.slice(2);
if (!(name in BENCHMARKS)) throw new Error(`choose one of: ${Object.keys(BENCHMARKS).join(', ')}`);
void BENCHMARKS[name]!(paths).finally(clearScratch);
