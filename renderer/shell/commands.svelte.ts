// Everything that the scholar can do by name. Keys, menus, the palette and the sheet of shortcuts all come from here.
import { app } from './app.svelte';
import { engine } from './engine';
import { openAsBook, openFolderAsBook, pick } from './files';
import { LANGUAGES, themes } from './options';
import { inEveryLanguage, t, type Message } from './words';

export const MENUS = [
  'File',
  'Edit',
  'Decide',
  'Annotate',
  'Go',
  'View',
  'Help',
] as const satisfies Message[];

export interface Command {
  readonly title: string;
  /** Its title in every language, English first. */
  readonly names: readonly string[];
  readonly menu: (typeof MENUS)[number];
  /** A chord without Mod, F1 aside, works only in the text. */
  readonly keys: readonly string[];
  /** Left out of the menus, and last in the palette. */
  readonly minor?: boolean;
  readonly run: () => unknown;
}

export const command = (
  menu: Command['menu'],
  title: Message,
  keys: string,
  run: () => unknown,
  minor = false,
  ...values: string[]
): Command => ({
  menu,
  title: t(title, ...values),
  names: inEveryLanguage(title, ...values),
  keys: keys.split(' ').filter(Boolean),
  run,
  minor,
});

const renameOpenBook = (): unknown =>
  app.attempt(async () => {
    const book = (await engine.books()).find(({ id }) => id === Number(app.route[1]));
    if (book) [app.renaming, app.dialog] = [book, 'rename'];
  });

const general = (): Command[] => [
  command('File', 'Open…', 'Mod+o', () => pick('files', openAsBook)),
  command('File', 'Open a folder as one book…', 'Mod+Shift+o', () =>
    pick('folder', openFolderAsBook),
  ),
  command('File', 'Recognise a scan…', '', () => app.askAbout()),
  command('File', 'Paste text…', 'Mod+n', () => (app.dialog = 'paste')),
  command(
    'File',
    'Try the sample',
    '',
    () => app.attempt(async () => app.go('book', await engine.addSample())),
    true,
  ),
  ...(app.route[0] === 'book' ? [command('File', 'Rename the book…', '', renameOpenBook)] : []),
  command('File', 'Back up now', '', () =>
    app.attempt(async () => {
      await engine.backUpNow();
      app.say(t('The library is backed up.'));
    }, 'Backing up'),
  ),
  command('File', 'Back up or restore…', '', () => (app.dialog = 'backups')),
  command('Go', 'Library', 'Mod+l', () => app.go()),
  command('Go', 'References', '', () => app.go('references')),
  command('Go', 'Batch', '', () => app.go('batch')),
  command('Go', 'Analysis', '', () => app.go('analysis')),
  command('Go', 'Models', '', () => app.go('models')),
  command('Go', 'Learn from my corrections', '', () => (app.dialog = 'learn')),
  command('View', 'Settings', 'Mod+,', () => (app.dialog = 'settings')),
  ...LANGUAGES.map(([locale, name]) =>
    command('View', 'Language: {0}', '', () => app.prefer({ locale }), true, name),
  ),
  ...themes().map(([theme, name]) =>
    command('View', 'Theme: {0}', '', () => app.prefer({ theme }), true, name),
  ),
  command('View', 'Command palette', 'Mod+k', () => (app.dialog = 'palette')),
  command('Help', 'Help: the guide', '', () => (app.dialog = 'help')),
  command('Help', 'Shortcuts', 'F1', () => (app.dialog = 'shortcuts')),
];

class Commands {
  /** Those of the open book. */
  ofScreen = $state.raw<() => Command[]>(() => []);
  readonly all = $derived([...general(), ...this.ofScreen()]);
}

export const commands = new Commands();
