import { stat } from 'node:fs/promises';
import { Command, InvalidArgumentError } from 'commander';
import { spell } from '../core/messages/phrase';
import { Refusal } from '../core/messages/refusal';
import { charactersOf, type ScannedPage } from '../core/scans/page';
import { labelOf, transcribe } from '../core/scans/transcript';
import { refuseToOverwrite } from '../engine/files';
import { References } from '../engine/references/references';
import { findOcrModel } from '../engine/scans/ocr-model';
import { ProgressFile } from '../engine/scans/progress-file';
import { recognise, type RecogniseOptions } from '../engine/scans/recognising';
import { listPages, type PageRef } from '../engine/scans/scan-files';
import { version } from '../package.json';
import { readEdition } from './editions';
import { referencesOption, usingModel, withDevice, type DeviceFlags } from './options';
import { deliver, say, STANDARD, withProgress } from './terminal';

type PageRange = readonly [first: number, last: number];

interface Flags extends DeviceFlags {
  readonly model?: string;
  readonly output?: string;
  readonly json?: boolean;
  readonly pages?: readonly PageRange[];
  readonly witness?: string;
  readonly references?: string;
}

const TROUBLES = {
  small: 'its characters are too small to be read well; scan it at a higher resolution',
  table: 'it is a table, and was read column by column',
  picture: 'it seems to be a picture, and only its words were read',
};

function rangesOf(typed: string): PageRange[] {
  return typed
    .normalize('NFKC')
    .split(',')
    .map((part) => {
      const [, first, dash, last] = /^\s*(\d+)\s*(?:([-–])\s*(\d*))?\s*$/.exec(part) ?? [];
      const range = [Number(first), dash ? Number(last || Infinity) : Number(first)] as const;
      if (range[0] >= 1 && range[1] >= range[0]) return range;
      throw new InvalidArgumentError('Give pages from 1, such as 3-40, 3- or 1,5-9.');
    });
}

async function chosenPages(scans: string[], ranges?: readonly PageRange[]): Promise<PageRef[]> {
  const all = await listPages(scans);
  const beyond = ranges?.find(([first]) => first > all.length);
  if (beyond)
    throw new Error(`${scans[0]}: it has no page ${beyond[0]}; its last is ${all.length}`);
  return all.filter(
    ({ number }) => ranges?.some(([first, last]) => first <= number && number <= last) ?? true,
  );
}

/** The columns that are not in the text, each with the label of its page. */
const setAsideOn = (page: ScannedPage) =>
  page.halves.flatMap(({ columns }, half) =>
    columns
      .filter(({ aside, parts }) => aside && parts.length > 0)
      .map((column) => ({
        page: page.number,
        label: labelOf(page, half),
        kind: column.aside!,
        text: charactersOf(column)
          .map(({ text }) => text)
          .join(''),
        box: column.box,
      })),
  );

function asJson(read: readonly ScannedPage[], pages: readonly PageRef[], failed: object[]): string {
  const files = new Map(pages.map(({ number, path }) => [number, path]));
  return `${JSON.stringify({
    ...transcribe(read),
    pages: read.map(({ number, width, height, trouble }) => ({
      page: number,
      file: files.get(number),
      width,
      height,
      trouble: trouble ?? null,
    })),
    setAside: read.flatMap(setAsideOn),
    failed,
  })}\n`;
}

/** A pipe or a device has no folder of its own to keep pages in. */
async function isPlainFile(output: string | undefined): Promise<boolean> {
  if (output === undefined || output === STANDARD) return false;
  const about = await stat(output).catch(() => undefined);
  if (about?.isDirectory())
    throw new Refusal('{0}: it is a folder, and a file is wanted here', output);
  return about?.isFile() ?? true;
}

async function readAll(pages: readonly PageRef[], options: RecogniseOptions, kept?: ProgressFile) {
  const read: ScannedPage[] = [];
  const failed: { page: number; message: string }[] = [];
  await withProgress(async (progress) => {
    for await (const result of recognise(pages, { ...options, done: kept?.done })) {
      if ('page' in result) {
        await kept?.add(result.page);
        read.push(result.page);
      } else failed.push({ page: result.number, message: spell(result.failure) });
      const share = (read.length + failed.length) / pages.length;
      if (share < 1) await progress(share);
    }
  });
  return { read, failed };
}

async function ocr(scans: string[], flags: Flags): Promise<void> {
  const { output, references, device, threads } = flags;
  const pages = await chosenPages(scans, flags.pages);
  const inputs = [
    ...new Set(pages.map(({ path }) => path)),
    flags.witness ?? [],
    references ?? [],
  ].flat();
  const isKept = await isPlainFile(output);
  if (isKept) await refuseToOverwrite(output!, inputs);
  const named = flags.model === undefined ? undefined : await findOcrModel(flags.model);
  const witness =
    flags.witness === undefined
      ? undefined
      : (await readEdition(flags.witness, {})).passages.flatMap(({ units }) => units);
  const fingerprint =
    references && (await References.using(references, (index) => index.fingerprint));
  const settings = [version, flags.model, flags.witness, fingerprint];
  const kept = isKept ? await ProgressFile.open(output!, pages, settings) : undefined;
  if (kept?.done.size)
    say(`going on from an earlier run, which read ${kept.done.size} of the pages`);

  const { read, failed } = await usingModel({ device, threads }, ({ network }, processor) =>
    readAll(
      pages,
      {
        model: async () => named ?? findOcrModel(),
        processor,
        network,
        witness,
        references: references === undefined ? undefined : { index: references },
      },
      kept,
    ),
  );
  for (const { number, trouble } of read) if (trouble) say(`page ${number}: ${TROUBLES[trouble]}`);
  for (const { page, message } of failed) say(`page ${page}: ${message}`);
  if (failed.length > 0) process.exitCode = 1;
  if (read.length > 0)
    await deliver(output, inputs, [
      flags.json ? asJson(read, pages, failed) : transcribe(read).text,
    ]);
  if (failed.length === 0 || read.length === 0) await kept?.remove();
  const aside = read.flatMap(setAsideOn).length;
  if (aside > 0) say(`columns set aside as 版心 or margin: ${aside}; --json lists them`);
}

export const ocrCommand = (): Command =>
  withDevice(
    new Command('ocr')
      .description("read scanned pages into Kanripo's mandoku")
      .argument('<scan...>', 'PDFs, images, or folders of them')
      .option('-o, --output <file>', 'a file to write, in place of standard output')
      .option('--json', "add each character's page, box, confidence and alternatives")
      .option('--pages <ranges>', 'such as 3-40, counted from 1 through all the scans', rangesOf)
      .option('--model <folder>', 'the two networks, where they are not installed')
      .option('--witness <file>', 'another text of the same work, to settle doubtful characters')
      .addOption(referencesOption()),
  ).action(ocr);
