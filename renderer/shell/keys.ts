const IS_MAC = navigator.platform.startsWith('Mac');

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

/**
 * A key press as commands name it: `n`, `?`, `Shift+Enter`, `Mod+z`. An input method reports
 * "Process", or a full-width or 注音 character, so then the key is told by its place.
 */
export function chordOf({ key, code, shiftKey, altKey, ctrlKey, metaKey }: Press): string {
  const masked = ['Process', 'Unidentified', 'Dead'].includes(key) || /[^ -~]/.test(key);
  const typed = masked
    ? (BY_CODE[code]?.[Number(shiftKey)] ?? code.replace(/^(Key|Digit|Numpad)/, ''))
    : key === ' '
      ? 'Space'
      : key;
  const isSymbol = /^[^a-z]$/i.test(typed);
  return [
    (ctrlKey || metaKey) && 'Mod',
    altKey && 'Alt',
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

export const shownAs = (chord: string): string =>
  chord
    .replace('Mod', IS_MAC ? '⌘' : 'Ctrl')
    .replace(/Arrow\w+/, (arrow) => ARROWS[arrow]!)
    .replace(/\b[a-z]$/, (letter) => letter.toUpperCase());
