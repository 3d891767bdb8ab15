import { basename, dirname, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import type { Collated } from '../core/editions/apparatus';
import { baseText } from '../core/editions/collate';
import { Fold } from '../core/text/folding';
import type { FormPair } from '../core/text/respelling';
import { unitsOf } from '../core/text/units';
import { collateWitness } from '../engine/pipelines/collate';
import { titleOf } from '../engine/pipelines/punctuate';
import type { ReadOptions } from '../formats/source';
import { withoutExtension } from '../formats/targets';
import {
  collationAsHtml,
  collationAsJson,
  collationAsTei,
  collationAsText,
} from '../formats/write/collation';
import { readEdition } from './editions';
import { choice, withReading } from './options';
import { deliver, WrongCall } from './terminal';

interface Flags extends ReadOptions {
  readonly json?: boolean;
  readonly output?: string;
  readonly to: 'txt' | 'html' | 'tei';
  readonly forms?: boolean;
  readonly same?: FormPair[];
}

function pairs(typed: string, earlier: FormPair[] = []): FormPair[] {
  const found = typed.split(/[,，\s]+/).map(unitsOf);
  if (found.some(({ length }) => length !== 2))
    throw new InvalidArgumentError('Give pairs of characters, as in 于於,脩修.');
  return [...earlier, ...found.map(([form, standard]) => [form!, standard!] as const)];
}

/** Each file's name without its extension. Namesakes, as Kanripo's editions are, take their folder's too. */
function siglaOf(paths: readonly string[]): string[] {
  const names = paths.map((path) => withoutExtension(basename(path)));
  const sigla = names.map((name, nth) =>
    names.indexOf(name) === names.lastIndexOf(name)
      ? name
      : `${basename(dirname(resolve(paths[nth]!)))}/${name}`,
  );
  const twice = sigla.findIndex((siglum, nth) => sigla.indexOf(siglum) < nth);
  if (twice < 0) return sigla;
  throw new WrongCall(`${paths[twice]}: another witness has the same name; rename one of them`);
}

export const collateCommand = (): Command =>
  withReading(
    new Command('collate')
      .description('list where other editions differ from a base text in wording')
      .argument('<base>')
      .argument('<witness...>', "each is cited by its file's name"),
  )
    .option('-o, --output <path>', 'a file to write, in place of standard output')
    .addOption(
      choice('--to <format>', 'a list, a table, or the text with its apparatus', [
        'txt',
        'html',
        'tei',
      ]),
    )
    .addOption(new Option('--json', 'print every variant as JSON').conflicts('to'))
    .option('--forms', 'also list 異體字 and differences of script')
    .option('--same <pairs>', 'characters to take as one, as in 于於,脩修', pairs)
    .action(async (basePath: string, paths: string[], flags: Flags) => {
      const sigla = siglaOf(paths);
      const { book, files } = await readEdition(basePath, flags);
      const base = baseText(book.passages, new Fold(flags.same));
      const witnesses: (Collated & { name: string })[] = [];
      for (const [nth, path] of paths.entries())
        witnesses.push({
          siglum: sigla[nth]!,
          name: basename(path),
          ...collateWitness(basePath, base, await readEdition(path, flags)),
        });
      const write = {
        json: collationAsJson,
        txt: collationAsText,
        html: collationAsHtml,
        tei: collationAsTei,
      }[flags.json ? 'json' : flags.to];
      await deliver(
        flags.output,
        [basePath, ...paths],
        write({ title: titleOf(book, files), files, base, witnesses, forms: flags.forms ?? false }),
      );
    });
