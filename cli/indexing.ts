import { Command } from 'commander';
import { spell } from '../core/messages/phrase';
import { indexWorks } from '../engine/references/indexing';
import type { ReadOptions } from '../formats/source';
import { readingOf, withReading } from './options';
import { say, withProgress } from './terminal';

interface Flags extends ReadOptions {
  readonly output: string;
}

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const indexCommand = (): Command =>
  withReading(
    new Command('index')
      .description('make an index of references, for `parallels` and for --references')
      .argument('<work...>', 'files, folders or corpus JSONL'),
  )
    .requiredOption('-o, --output <file>', 'the index, which is added to if it exists')
    .action(async (paths: string[], flags: Flags) => {
      const { added, unchanged, dropped, characters, failures } = await withProgress((progress) =>
        indexWorks(flags.output, paths, readingOf(flags), progress),
      );
      for (const { message } of failures) say(spell(message));
      say(
        `${counted(added, 'file')} added (${counted(characters, 'character')}), ` +
          `${unchanged} unchanged, ${dropped} gone, ${failures.length} failed`,
      );
      if (failures.length > 0) process.exitCode = 1;
    });
