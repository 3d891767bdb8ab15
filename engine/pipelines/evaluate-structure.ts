// Scores headings, verse and paragraph starts against runs of labelled blocks.
import { z } from 'zod';
import { Refusal } from '../../core/messages/refusal';
import {
  addCounts,
  figuresOf,
  noCounts,
  type Counts,
  type Figures,
} from '../../core/scoring/counts';
import { likelyStarts, UNDIVIDED } from '../../core/structure/paragraph-starts';
import { paragraphsShaped } from '../../formats/read/layout';
import { readPlain } from '../../formats/read/plain';
import { jsonlRows } from '../../formats/read/rows';
import { openSource, type ReadOptions } from '../../formats/source';
import { readUnpacked } from './gold';

const run = z.object({
  blocks: z.array(
    z.object({ kind: z.enum(['heading', 'byline', 'paragraph', 'verse']), text: z.string() }),
  ),
});
type Sample = z.infer<typeof run>['blocks'][number];

/** Bylines count as headings. */
export type StructureScores = Record<'headings' | 'verse' | 'paragraphs', Figures>;

const hanOf = (text: string): string[] => text.match(/\p{sc=Han}/gu) ?? [];

const count = (counts: Counts, gold: boolean, found: boolean): void =>
  addCounts(counts, { gold: Number(gold), found: Number(found), right: Number(gold && found) });

/** Reads the blocks as a plain file would have them: the bare characters of each on a line. */
function scoreLines(blocks: readonly Sample[], headings: Counts, verse: Counts): void {
  const lines = blocks.map(({ text }) => hanOf(text).join(''));
  const source = lines.join('\n');
  const paragraphs = paragraphsShaped(source, readPlain(source, 'auto').paragraphs);
  const starting = new Map(paragraphs.map((one) => [one.pieces[0]?.start, one]));
  let start = 0;
  blocks.forEach(({ kind }, at) => {
    const found = starting.get(start);
    count(headings, kind === 'heading' || kind === 'byline', found?.kind === 'heading');
    count(verse, kind === 'verse', found?.verse === true);
    start += lines[at]!.length + 1;
  });
}

/** Runs consecutive paragraphs together, with the gold's own sentence ends to choose among. */
function scoreStarts(blocks: readonly Sample[], counts: Counts): void {
  let [units, ends, starts] = [[] as string[], [] as number[], new Set<number>()];
  for (const block of [...blocks, undefined])
    if (block?.kind === 'paragraph') {
      if (units.length > 0) starts.add(units.length);
      for (const sentence of block.text.split(/(?<=[。？！])/))
        ends.push((units = units.concat(hanOf(sentence))).length);
    } else {
      const found = new Set(likelyStarts(units, [...new Set(ends)]));
      if (units.length >= UNDIVIDED)
        for (const gap of new Set([...starts, ...found]))
          count(counts, starts.has(gap), found.has(gap));
      [units, ends, starts] = [[], [], new Set()];
    }
}

/** Null unless the files are JSONL whose rows have `blocks`. */
export async function evaluateStructure(
  paths: readonly string[],
  options: ReadOptions = {},
): Promise<StructureScores | null> {
  const [headings, verse, paragraphs] = [noCounts(), noCounts(), noCounts()];
  for (const path of paths) {
    const { name, bytes } = await readUnpacked(path);
    const { source, format } = openSource(name, bytes, options);
    if (format !== 'jsonl' || !jsonlRows(name, source).next().value?.cells.has('blocks'))
      return null;
    const lines = source.replace(/^\ufeff/, '').split(/\r\n?|\n/);
    for (const { number } of jsonlRows(name, source)) {
      const { data } = run.safeParse(JSON.parse(lines[number - 1]!));
      if (!data) throw new Refusal('{0}: line {1} is not a run of labelled blocks', name, number);
      const blocks = data.blocks.filter(({ text }) => hanOf(text).length > 0);
      scoreLines(blocks, headings, verse);
      scoreStarts(blocks, paragraphs);
    }
  }
  return {
    headings: figuresOf(headings),
    verse: figuresOf(verse),
    paragraphs: figuresOf(paragraphs),
  };
}
