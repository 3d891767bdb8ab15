// Gives the engine a scan. It reads a file from the desktop's dialog where it lies, and is sent any other.
import { Refusal } from '../../core/messages/refusal';
import { isScanName } from '../../core/scans/names';
import { isShownAsItIs } from '../../core/scans/shown';
import { inFileOrder } from '../../core/text/file-order';
import { app } from '../shell/app.svelte';
import { engine, type Result } from '../shell/engine';
import { t } from '../shell/words';

export type ScanCard = Result<'chooseScan'>;

const PIECE_BYTES = 2 ** 22;

const pathOf = ({ name, webkitRelativePath }: File): string => webkitRelativePath || name;
const isHidden = (file: File): boolean => /(^|\/)\./.test(pathOf(file));

/** The PDFs and images among some files, in the order of their names. */
export const scansAmong = (files: readonly File[], { onlyToShow = false } = {}): File[] =>
  inFileOrder(
    files
      .filter((file) => isScanName(file.name) || (onlyToShow && isShownAsItIs(file.name)))
      .filter((file) => !isHidden(file))
      .map((file) => ({ name: pathOf(file), file })),
  ).map(({ file }) => file);

export const areScans = (files: readonly File[]): boolean =>
  files.length > 0 && files.every(({ name }) => isScanName(name));

async function given(file: File): Promise<Parameters<typeof engine.chooseScan>[0][number]> {
  if ('ticket' in file) return { ticket: file.ticket as number };
  let sent: string | null = null;
  for (let start = 0; sent === null || start < file.size; start += PIECE_BYTES) {
    const bytes = await file
      .slice(start, start + PIECE_BYTES)
      .arrayBuffer()
      .catch(() => Promise.reject(new Refusal('{0}: the file cannot be read', file.name)));
    sent = await engine.sendScan(sent, new Uint8Array(bytes));
  }
  return { sent, name: file.name };
}

/** Undefined once the scholar has been told why the files are no scan. */
export async function scanOf(...chosen: Parameters<typeof scansAmong>): Promise<ScanCard | void> {
  const files = scansAmong(...chosen);
  if (files.length === 0) return app.complain(t('There is no PDF or image among these files.'));
  const folder = files.length > 1 ? files[0]!.webkitRelativePath.split('/')[0]! : '';
  return app.attempt(async () => {
    const all = [];
    for (const file of files) all.push(await given(file));
    return engine.chooseScan(all, folder);
  }, 'Opening the scan');
}

/** Asks which pages of a scan are to be read as a book. */
export async function openAsScan(files: readonly File[]): Promise<void> {
  const scan = await scanOf(files);
  if (scan) app.askAbout(scan);
}
