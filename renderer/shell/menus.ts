// The desktop's menus, made from the commands.
import type { MenuLine } from '../../rpc/bridge';
import { MENUS, type Command } from './commands.svelte';
import type { Result } from './engine';
import { IS_MAC } from './keys';
import { t } from './words';

const RECENT = 8;

export interface Focus {
  /** The menus then do nothing to what lies behind the dialog. */
  readonly inDialog: boolean;
  readonly inField: boolean;
}

const isHistory = ({ keys }: Command): boolean => /^Mod\+(Shift\+)?z$/.test(keys[0] ?? '');

const appMenu = (): MenuLine => ({
  label: 'Judou',
  lines: [
    { label: t('About Judou'), role: 'about' },
    {},
    { label: t('Hide Judou'), role: 'hide' },
    { label: t('Hide others'), role: 'hideOthers' },
    { label: t('Show all'), role: 'unhide' },
    {},
    { label: t('Quit'), role: 'quit' },
  ],
});

export function menusOf(
  all: readonly Command[],
  books: Result<'books'>,
  { inDialog, inField }: Focus,
): MenuLine[] {
  const enabled = !inDialog;
  const recent = books
    .filter(({ removedAt }) => !removedAt)
    .slice(0, RECENT)
    .map(({ id, title }) => ({ label: title, command: `book/${id}` }));
  // On macOS a text field undoes only through these roles.
  const fieldHistory: MenuLine[] = [
    { label: t('Undo'), role: 'undo' },
    { label: t('Redo'), role: 'redo' },
  ];
  const native: Partial<Record<Command['menu'], MenuLine[]>> = {
    File: [
      { label: t('Recent books'), enabled: enabled && recent.length > 0, lines: recent },
      {},
      IS_MAC ? { label: t('Close'), role: 'close' } : { label: t('Quit'), role: 'quit' },
    ],
    Edit: [
      { label: t('Cut'), role: 'cut' },
      { label: t('Copy'), role: 'copy' },
      { label: t('Paste'), role: 'paste' },
      { label: t('Select all'), role: 'selectAll' },
    ],
    View: [
      { label: t('Minimise'), role: 'minimize' },
      { label: t('Full screen'), role: 'togglefullscreen' },
    ],
  };
  // On macOS a menu takes its keys for itself, so it is given only those that no text field wants.
  const lineOf = ({ title, keys: [chord = ''] }: Command): MenuLine => ({
    label: title,
    command: title,
    enabled,
    keys: /^Mod\+(Shift\+)?.$/.test(chord) ? chord.replace('Mod', 'CmdOrCtrl') : undefined,
  });
  const menus = MENUS.map((menu) => ({
    label: t(menu),
    lines: [
      ...(menu === 'Edit' && inField ? fieldHistory : []),
      ...all
        .filter((one) => one.menu === menu && !one.minor && !(inField && isHistory(one)))
        .map(lineOf),
      ...(native[menu] ?? []),
    ],
  })).filter(({ lines }) => lines.length > 0);
  return IS_MAC ? [appMenu(), ...menus] : menus;
}
