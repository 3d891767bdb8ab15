// Reads labelled blocks on standard input, and prints `core/structure/weights.json`.
import {
  contextOf,
  gapFeatures,
  headingFeatures,
  LONGEST_HEADING,
  NEVER,
  verseFeatures,
  wordingOf,
} from '../../core/structure/blocks';
import { TABLE_BITS, WEIGHT_STEP } from '../../core/structure/weights';
import { excerpted, random, retyped, runsIn, type Block, type Run } from './examples';
import { fitLayers, fitTable, sumOf, type Example } from './fit';

const FOLDS = 5;

const isTitle = ({ kind }: Block): boolean => kind === 'heading' || kind === 'byline';

function blockTables(runs: readonly Run[]): Record<'heading' | 'verse', Float32Array> {
  const blocks = runs.flatMap((run) => run.blocks);
  const headings = blocks
    .filter(({ wording }) => wording.length <= LONGEST_HEADING)
    .map((block) => ({ features: headingFeatures(block.wording), is: isTitle(block) }));
  const verses = blocks
    .filter((block) => !isTitle(block))
    .map(({ wording, kind }) => ({ features: verseFeatures(wording), is: kind === 'verse' }));
  return {
    heading: fitTable(headings, TABLE_BITS.heading, 0.25),
    verse: fitTable(verses, TABLE_BITS.verse, 0.1),
  };
}

/** Each work's odds come from tables that did not see it, as a new book's do. */
function contextExamples(runs: readonly Run[]): Parameters<typeof fitLayers>[0] {
  const works = [...new Set(runs.map(({ work }) => work))];
  const folds = new Map(works.map((work, nth) => [work, nth % FOLDS]));
  return Array.from({ length: FOLDS }, (_, fold) => {
    const { heading, verse } = blockTables(runs.filter(({ work }) => folds.get(work) !== fold));
    const held = runs.filter(({ work }) => folds.get(work) === fold);
    return [...held, ...held.map(excerpted)].flatMap(({ blocks }) => {
      const texts = blocks.map(({ wording }) => wording);
      const alone = texts.map((text) => ({
        heading: text.length > LONGEST_HEADING ? NEVER : sumOf(heading, headingFeatures(text)),
        verse: sumOf(verse, verseFeatures(text)),
      }));
      return blocks.map((block, at) => ({
        inputs: contextOf(texts, alone, at),
        targets: [Number(isTitle(block)), Number(block.kind === 'verse')],
      }));
    });
  }).flat();
}

/** Paragraph ends against other sentence ends, and against as many gaps taken at random. */
function gapExamples(runs: readonly Run[]): Record<'opening' | 'joint', Example[]> {
  const [opening, joint]: [Example[], Example[]] = [[], []];
  for (const { blocks } of runs)
    blocks.forEach((block, at) => {
      const next = blocks[at + 1];
      if (isTitle(block) || !next || isTitle(next)) return;
      const text = [...block.wording, ...next.wording.slice(0, 16)];
      const size = block.wording.length;
      const end = { features: gapFeatures(text, size), is: true };
      const anywhere = 1 + Math.floor(random() * (size - 1));
      joint.push(end, { features: gapFeatures(text, anywhere), is: false });
      if (block.kind === 'verse') return;
      opening.push(end);
      let gap = 0;
      for (const sentence of block.text.split(/(?<=[。？！])/))
        if ((gap += wordingOf(sentence).length) < size)
          opening.push({ features: gapFeatures(text, gap), is: false });
    });
  return { opening, joint };
}

const given = runsIn(0);
const runs = [...given, ...given.filter(() => random() < 0.4).map(retyped)];
const gaps = gapExamples(given);
const bylines = given
  .flatMap(({ blocks }) => blocks.filter(isTitle))
  .map(({ wording, kind }) => ({ features: headingFeatures(wording), is: kind === 'byline' }));
const tables = {
  ...blockTables(runs),
  byline: fitTable(bylines, TABLE_BITS.byline, 0.3),
  opening: fitTable(gaps.opening, TABLE_BITS.opening, 0.06),
  joint: fitTable(gaps.joint, TABLE_BITS.joint, 0.1),
};
const packed = (weights: Float32Array): string =>
  Buffer.from(
    Int8Array.from(weights, (weight) =>
      Math.max(-127, Math.min(127, Math.round(weight / WEIGHT_STEP))),
    ).buffer,
  ).toString('base64');

console.log(
  JSON.stringify({
    tables: Object.fromEntries(Object.entries(tables).map(([name, all]) => [name, packed(all)])),
    context: fitLayers(contextExamples(runs)),
  }),
);
