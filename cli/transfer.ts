import { basename, join } from 'node:path';
import { Command } from 'commander';
import { withTheirNotes } from '../core/text/book';
import { listed } from '../core/editions/covers';
import { withWholePairs } from '../core/edits/transfer-into';
import { asPrinted, transferredDecisions } from '../engine/pipelines/editions';
import { punctuated, written } from '../engine/pipelines/punctuate';
import type { ReadOptions } from '../formats/source';
import { outputName } from '../formats/targets';
import { readEdition } from './editions';
import {
  existingOption,
  usingModel,
  withModel,
  withReading,
  withWriting,
  writingOf,
  type ModelFlags,
  type WritingFlags,
} from './options';
import { deliver, isFolder, say, sayWhatIsSetAside } from './terminal';

export const transferCommand = (): Command =>
  withModel(
    withReading(
      withWriting(
        new Command('transfer')
          .description("put one edition's marks on another; the model fills what does not align")
          .argument('<from>', 'the punctuated edition')
          .argument('<to>'),
      ).addOption(existingOption()),
    ),
  ).action(
    async (fromPath: string, toPath: string, flags: WritingFlags & ReadOptions & ModelFlags) => {
      const [from, to] = [await readEdition(fromPath, flags), await readEdition(toPath, flags)];
      const output =
        flags.output && (await isFolder(flags.output))
          ? join(flags.output, outputName(basename(toPath), flags.to))
          : flags.output;
      await usingModel(flags, async (punctuator) => {
        const { given, covers } = transferredDecisions(from, to, flags.existing);
        const decisions = withWholePairs(
          asPrinted(to.passages).map((proof, index) => ({ ...proof, decisions: given[index]! })),
          flags.existing === 'redo',
        ).proofs.map((proof) => proof.decisions);
        const paragraphs = punctuated(punctuator, withTheirNotes(to.passages), flags.existing, {
          decisions,
        });
        await deliver(output, [fromPath, toPath], written({ ...to, paragraphs }, writingOf(flags)));
        if (flags.to !== 'same') sayWhatIsSetAside(toPath, to.book.setAside);
        const gaps = to.passages.reduce(
          (sum, { kind, units }) => sum + (kind === 'heading' ? 0 : units.length + 1),
          0,
        );
        if (covers) say(`${fromPath} covers only ${listed(covers)}`);
        say(
          `${((100 * decisions.reduce((sum, { size }) => sum + size, 0)) / (gaps || 1)).toFixed(1)}% of the gaps were settled by ${fromPath}`,
        );
      });
    },
  );
