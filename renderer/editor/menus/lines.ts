import type { Message } from '../../shell/words';

/** One of the editor's commands, by its title. `value` fills the title's `{0}`. */
export interface Item {
  readonly title: Message;
  readonly value?: string;
  /** Shown in place of the title. */
  readonly label?: string;
  /** Done in place of the command, which then only names it and shows its key. */
  readonly run?: () => unknown;
  readonly checked?: boolean;
  /** The menu stays open, so that it can be chosen again. */
  readonly repeats?: boolean;
}

/** What a menu holds: a command, a rule, several commands side by side, or a further menu. */
export type Line =
  | Item
  | 'rule'
  | { readonly heading?: string; readonly row: readonly Item[] }
  | { readonly heading: string; readonly lines: readonly Line[] };

export const items = (...titles: Message[]): Item[] => titles.map((title) => ({ title }));
