// The options that several commands share. The first choice of each is its default.
import { InvalidArgumentError, Option, type Command } from 'commander';
import iconv from 'iconv-lite';
import { EXISTING, type Existing } from '../core/marks/givens';
import { MARK_SETS, QUOTE_STYLES, type Style } from '../core/marks/style';
import { DEVICE_CHOICES, type DeviceChoice } from '../engine/models/devices';
import type { Processor } from '../engine/models/processor';
import { Punctuator, SHIPPED_PUNCTUATION } from '../engine/models/punctuator';
import { startProcessor } from '../engine/models/start';
import type { Writing } from '../engine/pipelines/punctuate';
import { LINE_MODES } from '../formats/read/lines';
import type { ReadOptions } from '../formats/source';
import { LINED_TARGETS, TARGETS, type Target } from '../formats/targets';
import type { Layout } from '../formats/write/writer';
import { say, WrongCall } from './terminal';

export const choice = (flags: string, description: string, choices: readonly string[]): Option =>
  new Option(flags, description).choices(choices).default(choices[0]);

export const wholeNumber =
  (least: number, most: number) =>
  (typed: string): number => {
    if (!/^\d+$/.test(typed) || Number(typed) < least || Number(typed) > most)
      throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
    return Number(typed);
  };

function encoding(name: string): string {
  if (!iconv.encodingExists(name))
    throw new InvalidArgumentError(
      'There is no such encoding. Try UTF-8, UTF-16LE, GB18030 or Big5.',
    );
  return name;
}

export const encodingOption = (): Option =>
  new Option('--encoding <name>', "the input's encoding, where it is told wrongly").argParser(
    encoding,
  );

export const withReading = (command: Command): Command =>
  command
    .addOption(
      choice(
        '--lines <mode>',
        'paragraphs: each line is one passage; wrapped: lines run on',
        LINE_MODES,
      ),
    )
    .addOption(encodingOption())
    .option('--field <name>', 'the text field of a CSV or JSONL corpus (default: "text")');

export const readingOf = ({ lines, encoding, field }: ReadOptions): ReadOptions => ({
  lines,
  encoding,
  field,
});

export const existingOption = (): Option =>
  choice(
    '--existing <what>',
    "the source's marks; upgrade: keep the breaks, choose their stops anew",
    EXISTING,
  );

export interface WritingFlags extends Style {
  readonly output?: string;
  readonly to: Target;
  readonly existing: Existing;
  readonly outputEncoding?: string;
  readonly vertical?: boolean;
  readonly collation: Layout['collation'];
  readonly commentary?: Layout['commentary'];
  readonly emendations?: Layout['emendations'];
  readonly leaves?: boolean;
  readonly simplified?: boolean;
  readonly names?: boolean;
  readonly titleLines?: boolean;
  readonly nameIndex?: boolean;
  /** Only a library's book has any. */
  readonly comments?: boolean;
}

export const withWriting = (command: Command): Command =>
  command
    .option('-o, --output <path>', 'a file or folder to write, in place of standard output')
    .addOption(
      choice('--to <format>', "same: the input's own format, with only marks added", TARGETS),
    )
    .addOption(
      choice('--marks <set>', 'stops: ，。、；：？！ only; judou: 。 at every break', MARK_SETS),
    )
    .addOption(choice('--quotes <shape>', '「」 or “”', QUOTE_STYLES))
    .option('--vertical', 'set DOCX and HTML in columns')
    .addOption(
      choice('--collation <where>', 'where DOCX puts the 校勘記', ['footnotes', 'endnotes']),
    )
    .addOption(
      new Option(
        '--commentary <where>',
        'after: numbered below each paragraph, in DOCX and HTML',
      ).choices(['inline', 'after']),
    )
    .addOption(
      new Option(
        '--emendations <how>',
        'made: the corrected text alone, where a 校勘記 explains it',
      ).choices(['shown', 'made']),
    )
    .option('--names', 'put 專名線 under suggested names, in DOCX, HTML and TEI')
    .option('--name-index', 'end a DOCX with an index of the names that have a 專名線')
    .option('--title-lines', 'the wavy 書名線 in place of 《》 and 〈〉, in DOCX, HTML and TEI')
    .option('--leaves', "show the base edition's leaf numbers in DOCX and HTML")
    .option('--simplified', 'write simplified script, in any format but same')
    .option('--output-encoding <name>', 'in place of UTF-8', encoding);

export function writingOf(flags: WritingFlags): Writing {
  const { to, marks, quotes, outputEncoding, names, titleLines, nameIndex, comments } = flags;
  const { vertical = false, collation, commentary, emendations, leaves, simplified } = flags;
  if (simplified && to === 'same')
    throw new WrongCall(
      "--simplified: the input's own format keeps its characters; add --to txt or another",
    );
  if (nameIndex && to !== 'docx') throw new WrongCall('--name-index: only --to docx has an index');
  const layout = {
    vertical,
    collation,
    commentary,
    emendations,
    leaves,
    simplified,
    names,
    titleLines,
    nameIndex,
    comments,
  };
  return { to, style: { marks, quotes }, layout, outputEncoding };
}

/** Says so where lines were asked for that the format cannot draw. JSONL has its names as data. */
export function warnOfLines({ to, names, titleLines }: WritingFlags): void {
  if (LINED_TARGETS.includes(to)) return;
  const idle = [names && to !== 'jsonl' && '--names', titleLines && '--title-lines'];
  for (const flag of idle.filter(Boolean))
    say(`${flag}: --to ${to} draws no lines; docx, html and tei do`);
}

export function warnOfNameless({ names }: WritingFlags, { name, network }: Punctuator): void {
  if (names && !network.can('names')) say(`--names: the model ${name} suggests no names`);
}

export interface DeviceFlags {
  readonly device: DeviceChoice;
  readonly threads?: number;
}

export interface ModelFlags extends DeviceFlags {
  readonly model?: string;
}

export const withDevice = (command: Command): Command =>
  command
    .addOption(choice('--device <name>', 'what runs the model', DEVICE_CHOICES))
    .option(
      '--threads <n>',
      'cores to work on (default: all that memory allows)',
      wholeNumber(1, 256),
    );

export const withModel = (command: Command): Command =>
  withDevice(command.option('--model <folder>', 'a model other than the shipped one'));

export const referencesOption = (): Option =>
  new Option('--references <file>', 'an index of other books, which `judou index` makes');

export async function usingProcessor<T>(
  { device, threads }: DeviceFlags,
  work: (processor: Processor) => Promise<T>,
): Promise<T> {
  const processor = await startProcessor({
    device,
    threads,
    onFallback: (failed, cause) => say(`${failed} failed (${cause}); going on with the CPU`),
  });
  try {
    return await work(processor);
  } finally {
    processor.runtime.close();
  }
}

export const usingModel = <T>(
  flags: ModelFlags,
  work: (punctuator: Punctuator, processor: Processor) => Promise<T>,
): Promise<T> =>
  usingProcessor(flags, async (processor) =>
    work(await Punctuator.load(flags.model ?? SHIPPED_PUNCTUATION, processor), processor),
  );
