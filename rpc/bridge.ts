// What the desktop gives the window besides the engine. In a browser there is none.

export const MENU_ROLES = [
  'cut',
  'copy',
  'paste',
  'selectAll',
  'quit',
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

export interface Bridge {
  /** The port arrives as a window message, and a new one whenever the engine has restarted. */
  connect(): void;
  setMenu(menus: readonly MenuLine[]): void;
  /** A command sent from the menu. */
  onCommand(listener: (command: string) => void): void;
}

export const PORT_MESSAGE = 'judou-engine';
