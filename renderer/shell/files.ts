// The window sees only files that the scholar picks or drops, and saves only through the save dialog.
import { Refusal } from '../../core/messages/refusal';
import type { Download } from '../../engine/api';
import type { Bridge, PickedFile, PICKS } from '../../rpc/bridge';
import { app } from './app.svelte';
import { bridge, engine } from './engine';
import { t } from './words';

const LARGEST = 256 * 2 ** 20;
const IN_A_WORK = /^(?!readme|licen[cs]e|[.~]).*\.(txt|md|xml|docx)$/i;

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

/** Where a file's encoding cannot be told, the scholar is asked, and the answer tries again. */
export async function addBooks(...[files, options, title]: Adding): Promise<void> {
  try {
    const ids = await engine.addBooks(files, options, title);
    if (ids.length > 1) app.say(t('{0} books were added to the library.', ids.length));
    app.go('book', ids[0]!);
  } catch (error) {
    const chosen = options.encoding ?? files.some(({ encoding }) => encoding);
    const question = chosen ? null : await engine.encodingQuestion(files);
    if (!question) throw error;
    const answer = (encoding: string): unknown => {
      const encoded = files.map((file, at) =>
        question.undecided.includes(at) ? { ...file, encoding } : file,
      );
      return app.attempt(() => addBooks(encoded, options, title), 'Reading the book');
    };
    [app.undecided, app.dialog] = [{ question, answer }, 'encoding'];
  }
}

/** Several files are one work, but each book file is a book. */
export const openAsBook = (
  files: readonly File[],
  options: Adding[1] = {},
  title?: string,
): Promise<void> =>
  app.attempt(async () => addBooks(await uploadsOf(files), options, title), 'Reading the book');

export function openFolderAsBook(files: readonly File[]): void {
  const books = files.filter(
    ({ name, webkitRelativePath }) => IN_A_WORK.test(name) && !webkitRelativePath.includes('/.'),
  );
  if (books.length > 0) void openAsBook(books);
  else app.complain(t('The folder holds no books.'));
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile)
    return [
      await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      ),
    ];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (
    let some;
    (some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    )).length > 0;
  )
    for (const inner of some)
      if (!inner.name.startsWith('.')) files.push(...(await filesIn(inner)));
  return files;
}

export async function openDropped({ items, files }: DataTransfer): Promise<void> {
  const folder = items[0]?.webkitGetAsEntry();
  if (folder?.isDirectory) openFolderAsBook(await filesIn(folder));
  else if (files.length > 0) await openAsBook([...files]);
}
