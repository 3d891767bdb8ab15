// The window sees only files that the scholar picks or drops, and saves only through the save dialog.
import { onMount } from 'svelte';
import { Refusal, type Phrase } from '../../core/messages/refusal';
import { isBookPath, leftOutOf, refuseIfTooLargeToEdit } from '../../core/text/work-files';
import type { Download } from '../../engine/api';
import type { Bridge, PickedFile, PICKS } from '../../rpc/bridge';
import type { Message } from '../locales';
import { areScans, openAsScan, scansAmong } from '../scans/sending';
import { app } from './app.svelte';
import { bridge, engine } from './engine';
import { merging } from './merging.svelte';
import { t } from './words';

const LARGEST = 256 * 2 ** 20;

export const uploadsOf = (files: readonly File[], withPaths = false): Promise<Download[]> =>
  Promise.all(
    files.map(async (file) => {
      if (file.size > LARGEST)
        throw new Refusal('{0}: the file is over the limit of 256 MB', file.name);
      const bytes = await file
        .arrayBuffer()
        .catch(() => Promise.reject(new Refusal('{0}: the file cannot be read', file.name)));
      return {
        name: (withPaths && file.webkitRelativePath) || file.name,
        bytes: new Uint8Array(bytes),
      };
    }),
  );

/** A file that the desktop reads when it is wanted. A folder may hold many that are not. */
function fileOf(desktop: Bridge, { relative, size, ticket }: PickedFile): File {
  const arrayBuffer = async (): Promise<ArrayBufferLike> =>
    (await desktop.read(ticket)).slice().buffer;
  return Object.defineProperties(new File([], relative.split('/').at(-1)!), {
    size: { value: size },
    webkitRelativePath: { value: relative.includes('/') ? relative : '' },
    arrayBuffer: { value: arrayBuffer },
    ticket: { value: ticket },
  });
}

/** `use` is not called if the dialog is cancelled. It reads the files with `uploadsOf`. */
export function pick(what: (typeof PICKS)[number], use: (files: File[]) => unknown): void {
  const desktop = bridge;
  if (!desktop) return pickInBrowser(what, use);
  void desktop.pick(what).then(
    (picked) => picked && use(picked.map((file) => fileOf(desktop, file))),
    () => app.complain(t('What you chose cannot be read.')),
  );
}

function pickInBrowser(...[what, use]: Parameters<typeof pick>): void {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: what === 'files',
    webkitdirectory: what === 'folder',
  });
  input.addEventListener('change', () => input.files?.length && use([...input.files]));
  input.click();
}

export function save({ name, bytes }: Download): void {
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

type Adding = Parameters<typeof engine.addBooks>;
type Uploads = Adding[0];

/** Where `use` fails because a file's encoding cannot be told, the scholar is asked, and it runs again. */
export async function askingEncoding(
  files: Uploads,
  use: (files: Uploads) => Promise<void>,
  title: Message,
): Promise<void> {
  try {
    await use(files);
  } catch (error) {
    const question = await engine.encodingQuestion(files);
    if (!question) throw error;
    const answer = (encoding: string): unknown => {
      const encoded = files.map((file, at) =>
        question.undecided.includes(at) ? { ...file, encoding } : file,
      );
      return app.attempt(() => use(encoded), title);
    };
    [app.undecided, app.dialog] = [{ question, answer }, 'encoding'];
  }
}

/** A copy of one of the library's books is first offered for a merge. `leftOut` is said in the new book. */
export async function addBooks(
  ...[given, options, title, leftOut]: [...Adding, leftOut?: Phrase]
): Promise<void> {
  const files = await merging.sift(given);
  if (files.length === 0) return;
  const add = async (encoded: Uploads): Promise<void> => {
    const ids = await engine.addBooks(encoded, options, title);
    app.go('book', ids[0]!);
    if (ids.length > 1) app.say(t('{0} books were added to the library.', ids.length));
    if (leftOut) app.complain(leftOut);
  };
  return options.encoding ? add(files) : askingEncoding(files, add, 'Reading the book');
}

/** Of a file that was found in a folder, its path within that. */
const pathOf = ({ name, webkitRelativePath }: File): string =>
  webkitRelativePath.replace(/^[^/]*\//, '') || name;

/** Several files are one work, but each book file is a book. */
export const openAsBook = (
  files: readonly File[],
  options: Adding[1] = {},
  title?: string,
  leftOut?: Phrase,
): Promise<void> =>
  app.attempt(async () => {
    if (areScans(files)) return openAsScan(files);
    refuseIfTooLargeToEdit(files);
    const read = await uploadsOf(files);
    const named = read.map((file, at) => ({ ...file, name: pathOf(files[at]!) }));
    await addBooks(named, options, title, leftOut);
  }, 'Reading the book');

export async function openFolderAsBook(files: readonly File[]): Promise<void> {
  const books = files.filter((file) => isBookPath(pathOf(file)));
  if (books.length === 0 && scansAmong(files).length > 0) return openAsScan(files);
  if (books.length === 0) return app.complain(t('The folder holds no books.'));
  const folder = books[0]!.webkitRelativePath.split('/')[0];
  await openAsBook(books, { folder }, undefined, leftOutOf(files.map(pathOf)));
}

/** A dropped file is given the path that a picked one has. */
async function filesIn(entry: FileSystemEntry, above: string): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [
      Object.defineProperty(file, 'webkitRelativePath', { value: above + entry.fullPath.slice(1) }),
    ];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (
    let some;
    (some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    )).length > 0;
  )
    for (const inner of some)
      if (!inner.name.startsWith('.')) files.push(...(await filesIn(inner, above)));
  return files;
}

export async function openDropped({ items, files }: DataTransfer): Promise<void> {
  const { takeDrop } = app;
  const entries = Array.from(items, (item) => item.webkitGetAsEntry() ?? []).flat();
  if (entries.some(({ isDirectory }) => isDirectory)) {
    // Several folders are the parts of one work.
    const above = entries.length > 1 ? '/' : '';
    const found = await Promise.all(entries.map((entry) => filesIn(entry, above)));
    await (takeDrop ?? openFolderAsBook)(found.flat());
  } else if (files.length > 0) await (takeDrop ?? openAsBook)([...files]);
}

/** While the calling component is shown, dropped files go to `use`, and make no book. */
export const takeDrops = (use: (files: File[]) => unknown): void =>
  onMount(() => {
    app.takeDrop = use;
    return () => (app.takeDrop = undefined);
  });
