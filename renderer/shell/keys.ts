export const IS_MAC = navigator.platform.startsWith('Mac');

/** What a US keyboard's keys give, plain and shifted. */
const BY_CODE: Record<string, string> = {
  Comma: ',<',
  Period: '.>',
  Slash: '/?',
  Semicolon: ';:',
  Quote: '\'"',
  Backslash: '\\|',
  BracketLeft: '[{',
  BracketRight: ']}',
  Minus: '-_',
  Backquote: '`~',
  Digit1: '1!',
  Digit6: '6^',
};

type Press = Pick<KeyboardEvent, 'key' | 'code' | 'shiftKey' | 'altKey' | 'ctrlKey' | 'metaKey'>;

/** An input method reports "Process", or a full-width or 注音 character, so then a key is told by its place. */
function keyOf({ key, code, shiftKey }: Press): string {
  // After a dead key, the space bar reports that key's accent.
  if (code === 'Space' || key === ' ') return 'Space';
  if (!['Process', 'Unidentified', 'Dead'].includes(key) && !/[^ -~]/.test(key)) return key;
  return BY_CODE[code]?.[Number(shiftKey)] ?? code.replace(/^(Key|Digit|Numpad)/, '');
}

/** A key press as commands name it: `n`, `?`, `Shift+Enter`, `Mod+z`. Mod is ⌘ on a Mac, and Control elsewhere. */
export function chordOf(press: Press, isMac = IS_MAC): string {
  const { key, shiftKey, altKey, ctrlKey, metaKey } = press;
  const typed = keyOf(press);
  const isSymbol = /^[^a-z]$/i.test(typed);
  // Many keyboards type [ or \ with Option, or with AltGr, which Windows reports as Control and Alt.
  const composed = altKey && isSymbol && typed === key && ctrlKey !== isMac && !metaKey;
  return [
    !composed && (isMac ? metaKey : ctrlKey) && 'Mod',
    (isMac ? ctrlKey : metaKey) && 'Other',
    !composed && altKey && 'Alt',
    shiftKey && !isSymbol && 'Shift',
    typed.length === 1 ? typed.toLowerCase() : typed,
  ]
    .filter(Boolean)
    .join('+');
}

const ARROWS: Record<string, string> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
};

const ON_MAC: Record<string, string> = { 'Mod+': '⌘', 'Alt+': '⌥', 'Shift+': '⇧' };

export const shownAs = (chord: string): string =>
  chord
    .replace(/(Mod|Alt|Shift)\+/g, (held) => (IS_MAC ? ON_MAC[held]! : held.replace('Mod', 'Ctrl')))
    .replace(/Arrow\w+/, (arrow) => ARROWS[arrow]!)
    .replace(/\b[a-z]$/, (letter) => letter.toUpperCase());
