import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { scoreVerdicts, type ClassifierScores } from '../core/classify/score';
import { readUnpacked } from '../engine/pipelines/gold';
import { Classifier, SHIPPED_CLASSIFIERS } from '../engine/models/classifier';
import { readItems, type ItemOptions } from '../formats/read/items';
import { VERDICT_TARGETS, writeVerdicts } from '../formats/write/verdicts';
import { choice, encodingOption, usingProcessor, withDevice, type DeviceFlags } from './options';
import { deliver, readInput, say, STANDARD, withProgress, WrongCall } from './terminal';

const describe = ({ items, accuracy, macroF1, mergedMacroF1, auc }: ClassifierScores): string =>
  `${items} labelled items: accuracy ${accuracy}, macro-F1 ${macroF1}${mergedMacroF1 === undefined ? '' : `, merged macro-F1 ${mergedMacroF1}`}${auc === undefined ? '' : `, mean AUC ${auc}`}`;

export const classifyCommand = (): Command =>
  withDevice(
    new Command('classify')
      .description(
        'label each line, row or sentence of a file; scores itself if the file has labels',
      )
      .argument('<model>', `${SHIPPED_CLASSIFIERS.join(', ')} or a model folder`)
      .argument('[file]', 'text, CSV, TSV, JSONL or ECISA XML', STANDARD),
  )
    .option('-o, --output <file>', 'in place of standard output')
    .addOption(choice('--to <format>', 'what to write', VERDICT_TARGETS))
    .option('--field <name>', 'the column that holds the text')
    .option('--pair-field <name>', 'the column that holds the second text of a pair')
    .option('--label-field <name>', 'the column that holds the right label')
    .option('--scores <file.json>', 'write the scores here too')
    .addOption(encodingOption())
    .action(
      async (
        model: string,
        path: string,
        flags: DeviceFlags &
          ItemOptions & { output?: string; scores?: string; to: (typeof VERDICT_TARGETS)[number] },
      ) => {
        if (!SHIPPED_CLASSIFIERS.includes(model) && !existsSync(model))
          throw new WrongCall(
            `${model}: no such classifier; give ${SHIPPED_CLASSIFIERS.join(', ')} or a model folder`,
          );
        const { name, bytes } =
          path === STANDARD
            ? { name: path, bytes: await readInput(path, flags.encoding) }
            : await readUnpacked(path);
        await usingProcessor(flags, async (processor) => {
          const classifier = await Classifier.load(model, processor);
          const items = readItems(name, bytes, classifier.manifest, flags);
          const verdicts = await withProgress((progress) => classifier.classify(items, progress));
          await deliver(
            flags.output,
            [path],
            [writeVerdicts(classifier.manifest, verdicts, flags.to)],
          );
          const scores = scoreVerdicts(classifier.manifest, items, verdicts);
          if (scores) say(describe(scores));
          else if (flags.labelField ?? flags.scores)
            say(
              `${path}: no item has one of the model's labels (${classifier.manifest.labels.join(', ')}), so it is not scored`,
            );
          if (scores && flags.scores)
            await deliver(flags.scores, [path], [`${JSON.stringify(scores)}\n`]);
        });
      },
    );
