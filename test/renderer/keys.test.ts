import { expect, test } from 'vitest';
import { chordOf } from '../../renderer/shell/keys';

test.each([
  ['Mac', 'meta', 'z', 'KeyZ', 'Mod+z'],
  ['Mac', 'ctrl', 'e', 'KeyE', 'Other+e'],
  ['Mac', 'alt', '[', 'Digit5', '['],
  ['Mac', 'alt shift', '\\', 'Digit7', '\\'],
  ['Mac', 'alt', 'Dead', 'KeyE', 'Alt+e'],
  ['Mac', 'alt', '≈', 'KeyX', 'Alt+x'],
  ['Mac', 'alt', 'ArrowLeft', 'ArrowLeft', 'Alt+ArrowLeft'],
  ['PC', 'ctrl', 'z', 'KeyZ', 'Mod+z'],
  ['PC', 'meta', 'e', 'KeyE', 'Other+e'],
  ['PC', 'ctrl alt', '[', 'Digit8', '['],
  ['PC', 'alt', ',', 'Comma', 'Alt+,'],
  ['PC', 'shift', 'Dead', 'Digit6', '^'],
  ['PC', '', '^', 'Space', 'Space'],
  ['PC', '', 'ñ', 'KeyN', 'n'],
  ['PC', '', 'Process', 'Period', '.'],
])('on a %s, %s %s at %s is %s', (system, held, key, code, chord) => {
  const flags = ['meta', 'ctrl', 'alt', 'shift'].map((name) => [`${name}Key`, held.includes(name)]);
  expect(chordOf({ key, code, ...Object.fromEntries(flags) }, system === 'Mac')).toBe(chord);
});
