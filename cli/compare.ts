import { Command } from 'commander';
import { compare, type Comparison } from '../core/editions/compare';
import { listed } from '../core/editions/covers';
import {
  againstModel,
  asPrinted,
  alignEditions,
  refuseIfBare,
  type Named,
} from '../engine/pipelines/editions';
import { exportedPassages } from '../formats/read/word-returned';
import type { ReadOptions } from '../formats/source';
import { readEdition } from './editions';
import { usingModel, withModel, withReading, type ModelFlags } from './options';
import { deliver, withProgress } from './terminal';

const shown = (marks: readonly string[]): string => marks.join('') || '∅';

async function readCompared(path: string, flags: ReadOptions): Promise<Named> {
  const { name, files, passages } = await readEdition(path, flags);
  return { name, passages: exportedPassages(files) ?? passages };
}

function* asText({
  differences,
  gaps,
  agreement,
  covers,
  ...figures
}: Comparison): Generator<string> {
  for (const { page, passage, before, after, a, b, chance } of differences)
    yield `${page ?? `¶${passage}`}\t${before}[${shown(a)}|${shown(b)}]${after}${chance === undefined ? '' : `\t${chance}`}\n`;
  if (covers) yield `B covers only ${listed(covers)}\n`;
  yield `${differences.length} differences in ${gaps} gaps: agreement ${agreement}%, break F1 ${figures.break.f1}, mark F1 ${figures.mark.f1}\n`;
}

export const compareCommand = (): Command =>
  withModel(
    withReading(
      new Command('compare')
        .description('list where two punctuations of a text differ')
        .argument('<a>')
        .argument('[b]', "without it, the model's: A's likeliest mistakes come first"),
    ),
  )
    .option('--json', 'print the differences and the agreement as JSON')
    .action(
      async (
        aPath: string,
        bPath: string | undefined,
        flags: ReadOptions & ModelFlags & { json?: boolean },
      ) => {
        const a = await readCompared(aPath, flags);
        const b = bPath === undefined ? undefined : await readCompared(bPath, flags);
        for (const edition of b ? [a, b] : [a]) refuseIfBare(edition);
        const comparison = b
          ? compare(alignEditions(b, a), asPrinted(a.passages), asPrinted(b.passages))
          : await usingModel(flags, (punctuator) =>
              withProgress((progress) => againstModel(punctuator, asPrinted(a.passages), progress)),
            );
        const differences = comparison.differences.map((difference) => ({
          ...difference,
          a: difference.a.join(''),
          b: difference.b.join(''),
        }));
        await deliver(
          undefined,
          [],
          flags.json ? [`${JSON.stringify({ ...comparison, differences })}\n`] : asText(comparison),
        );
      },
    );
