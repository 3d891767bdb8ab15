import { join } from 'node:path';
import { bare, MODEL, passagesIn, print, repeated, SCRATCH, timed, written } from './support';

export async function memory(paths: string[]): Promise<void> {
  const passages = await passagesIn(paths);
  const peak = (input: string): number =>
    timed('punctuate', input, '-o', join(SCRATCH, 'out/'), '--threads', '1', '--model', MODEL)
      .peakMegabytes;
  for (let nth = 0; nth < 10_000; nth++)
    written(`many/${nth % 100}/${nth}.txt`, bare(passages[nth % passages.length]!));
  print([
    ['peak memory', 'MB'],
    ['10,000 files', peak(join(SCRATCH, 'many'))],
    [
      'ten million characters',
      peak(written('long.txt', repeated(passages, 10_000_000).map(bare).join('\n'))),
    ],
  ]);
}
