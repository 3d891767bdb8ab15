import { Command } from 'commander';
import type { Figures } from '../core/scoring/counts';
import { GROUPINGS, type Evaluation } from '../core/scoring/scorecard';
import { evaluate } from '../engine/pipelines/evaluate';
import { evaluateStructure, type StructureScores } from '../engine/pipelines/evaluate-structure';
import { readGold } from '../engine/pipelines/gold';
import { stateOfIndex } from '../engine/references/references';
import type { ReadOptions } from '../formats/source';
import { reportPage } from '../formats/write/report';
import {
  readingOf,
  referencesOption,
  usingModel,
  withModel,
  withReading,
  type ModelFlags,
} from './options';
import { deliver, table, withProgress } from './terminal';

const row = (name: string, { precision, recall, f1, support }: Figures): (string | number)[] => [
  name,
  precision.toFixed(1),
  recall.toFixed(1),
  f1.toFixed(1),
  support,
];

function asText(model: string, result: Evaluation): string {
  const scores = {
    break: result.break,
    mark: result.mark,
    ...result.marks,
    quotes: result.quotes,
    titles: result.titles,
    ...(result.names && { names: result.names }),
  };
  const groups = GROUPINGS.filter((grouping) => Object.keys(result.by[grouping]).length > 1).map(
    (grouping) =>
      table([
        [grouping, 'break F1', 'mark F1', 'gaps'],
        ...Object.entries(result.by[grouping]).map(([name, own]) => [
          name,
          own.break.f1.toFixed(1),
          own.mark.f1.toFixed(1),
          own.gaps,
        ]),
      ]),
  );
  return [
    `${model} on ${result.gaps} gaps in ${result.passages} passages\n`,
    table([
      ['', 'precision', 'recall', 'F1', 'in gold'],
      ...Object.entries(scores).map(([name, figures]) => row(name, figures)),
    ]),
    `Calibration error: ${result.calibration.error.toFixed(1)}%\nErrors in the least certain 15% of gaps: ${result.errorsFound[15]!.toFixed(1)}%\n`,
    ...(result.names
      ? [`Calibration error of names: ${result.names.calibration.error.toFixed(1)}%\n`]
      : []),
    table([
      ['gaps read, riskiest break first', 'break errors found', 'left', 'expected to be left'],
      ...result.breakErrorsLeft.map(({ read, actual, expected }) => [
        `${read}%`,
        `${result.breakErrorsFound[read]!.toFixed(1)}%`,
        actual,
        expected,
      ]),
    ]),
    ...groups,
  ].join('\n');
}

const structureText = (scores: StructureScores): string =>
  table([
    ['', 'precision', 'recall', 'F1', 'in gold'],
    ...Object.entries(scores).map(([name, figures]) => row(name, figures)),
  ]);

export const evaluateCommand = (): Command =>
  withModel(
    withReading(
      new Command('evaluate')
        .description('score a model against punctuated text or corpus JSONL')
        .argument('<gold...>'),
    ),
  )
    .addOption(referencesOption())
    .option('--json', 'print every figure as JSON')
    .option('--report <file.html>', 'also write a page of charts and the worst passages')
    .action(
      async (
        paths: string[],
        flags: ReadOptions & ModelFlags & { json?: boolean; report?: string; references?: string },
      ) => {
        const structure = await evaluateStructure(paths, readingOf(flags));
        if (structure) {
          const text = flags.json ? `${JSON.stringify({ structure })}\n` : structureText(structure);
          return deliver(undefined, [], [text]);
        }
        const index = flags.references && (await stateOfIndex(flags.references)).index;
        const gold = await readGold(paths, readingOf(flags));
        await usingModel(flags, async (punctuator) => {
          const result = await withProgress((progress) =>
            evaluate(punctuator, gold, progress, index),
          );
          if (flags.report)
            await deliver(
              flags.report,
              [...paths, ...(index ? [index] : [])],
              [reportPage(punctuator.name, paths, result)],
            );
          await deliver(
            undefined,
            [],
            [
              flags.json
                ? `${JSON.stringify({ model: punctuator.name, ...result })}\n`
                : asText(punctuator.name, result),
            ],
          );
        });
      },
    );
