import { Command, Option } from 'commander';
import { baseText } from '../core/editions/collate';
import { titleOf } from '../engine/pipelines/punctuate';
import { ownOf } from '../engine/references/own';
import { quotationsOf } from '../engine/references/parallels';
import { References } from '../engine/references/references';
import type { ReadOptions } from '../formats/source';
import { REPORT_WRITERS } from '../formats/write/parallels';
import { readEdition } from './editions';
import { choice, referencesOption, withReading } from './options';
import { deliver, withProgress } from './terminal';

interface Flags extends ReadOptions {
  readonly references: string;
  readonly json?: boolean;
  readonly output?: string;
  readonly to: 'txt' | 'html';
}

export const parallelsCommand = (): Command =>
  withReading(
    new Command('parallels')
      .description("list a book's quotations, with their sources and differences")
      .argument('<book>'),
  )
    .addOption(referencesOption().makeOptionMandatory())
    .option('-o, --output <path>', 'a file to write, in place of standard output')
    .addOption(choice('--to <format>', 'a list, or a table', ['txt', 'html']))
    .addOption(new Option('--json', 'print every parallel as JSON').conflicts('to'))
    .action((path: string, flags: Flags) =>
      References.using(flags.references, async (references) => {
        const { book, files } = await readEdition(path, flags);
        const title = titleOf(book, files);
        const quotations = await withProgress((progress) =>
          quotationsOf(references, { own: ownOf(files[0]!, book.title) }, book.passages, progress),
        );
        const report = { title, base: baseText(book.passages), quotations };
        const write = REPORT_WRITERS[flags.json ? 'json' : flags.to];
        await deliver(flags.output, [path, flags.references], write(report));
      }),
    );
