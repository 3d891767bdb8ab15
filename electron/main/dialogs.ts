// The system's file dialogs. Electron would open each in Downloads, so the last folder is kept here.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app, dialog, type BrowserWindow, type OpenDialogOptions, type Session } from 'electron';
import { writeWhole } from '../../engine/files';

const KINDS = {
  file: { properties: ['openFile'] },
  files: { properties: ['openFile', 'multiSelections'] },
  folder: { properties: ['openDirectory', 'createDirectory'] },
} satisfies Record<string, OpenDialogOptions>;

const memoryPath = (): string => join(app.getPath('userData'), 'last-folder.txt');

function lastFolder(): string {
  const folder = existsSync(memoryPath()) ? readFileSync(memoryPath(), 'utf8') : '';
  return existsSync(folder) ? folder : app.getPath('documents');
}

const remember = (folder: string): Promise<void> =>
  writeWhole(memoryPath(), [folder]).catch(() => undefined);

/** Empty if the dialog is cancelled. */
export async function choosePaths(
  window: BrowserWindow,
  what: keyof typeof KINDS,
): Promise<string[]> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    ...KINDS[what],
    defaultPath: lastFolder(),
  });
  if (filePaths[0]) await remember(what === 'folder' ? filePaths[0] : dirname(filePaths[0]));
  return filePaths;
}

export function saveInLastFolder(session: Session): void {
  session.on('will-download', (_, item) => {
    item.setSaveDialogOptions({ defaultPath: join(lastFolder(), item.getFilename()) });
    item.once('done', (_, state) => state === 'completed' && remember(dirname(item.getSavePath())));
  });
}
