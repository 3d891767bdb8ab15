// What the desktop gives the window besides the engine. In a browser there is none.

export const MENU_ROLES = [
  'undo',
  'redo',
  'cut',
  'copy',
  'paste',
  'selectAll',
  'about',
  'hide',
  'hideOthers',
  'unhide',
  'close',
  'quit',
  'minimize',
  'togglefullscreen',
] as const;

/** A line with no label is a separator. */
export interface MenuLine {
  readonly label?: string;
  readonly command?: string;
  readonly role?: (typeof MENU_ROLES)[number];
  readonly keys?: string;
  readonly enabled?: boolean;
  readonly lines?: readonly MenuLine[];
}

/** What the main process may have to say by itself. */
export const PROMPTS = [
  'Some edits are not saved.',
  'The window keeps failing. Your edits are saved.',
  'Stay',
  'Go to the library',
  'Quit',
] as const;
export type Prompt = (typeof PROMPTS)[number];

export const PICKS = ['file', 'files', 'folder'] as const;

export interface PickedFile {
  /** Its name, after those of the picked folder and any within it, with `/` between. */
  readonly relative: string;
  readonly size: number;
  readonly ticket: number;
}

export interface Bridge {
  /** The port arrives as a window message, and a new one whenever the engine has restarted. */
  connect(): void;
  /** The engine crashed too often to be restarted. It stays so until `revive`. */
  onHalt(listener: (log: string) => void): void;
  revive(): void;
  /** Null if the dialog is cancelled. */
  pick(what: (typeof PICKS)[number]): Promise<PickedFile[] | null>;
  read(ticket: number): Promise<Uint8Array>;
  setPrompts(prompts: Record<string, string>): void;
  setMenu(menus: readonly MenuLine[]): void;
  /** A command sent from the menu. */
  onCommand(listener: (command: string) => void): void;
}

export const PORT_MESSAGE = 'judou-engine';
