// The work on a book in four steps. A step chooses what is shaded and offered; every key works in each.
import type { Message } from '../shell/words';
import { seekDoubt } from './moving';
import type { ReviewPass } from './review/review.svelte';
import type { EditorState, Panel } from './state.svelte';

export const STEP_TITLES = {
  punctuation: 'Punctuation',
  names: 'Proper names',
  collation: 'Collation',
  handIn: 'Hand in',
} as const satisfies Record<string, Message>;

export type Step = keyof typeof STEP_TITLES;
export const STEPS = Object.keys(STEP_TITLES) as Step[];

/** The panels that close when their step is left. */
const OWN_PANELS: Record<Step, readonly Panel[]> = {
  punctuation: ['compare', 'style'],
  names: ['names'],
  collation: ['variants'],
  handIn: ['handIn', 'remarks'],
};

/** The panel that holds a step's work, and so opens with it. */
const MAIN_PANELS: Partial<Record<Step, Panel>> = { collation: 'variants', handIn: 'handIn' };

export function enterStep(editor: EditorState, step: Step): void {
  const { panel, step: left } = editor;
  // The pass selected that character, and its keys mean other things elsewhere.
  if (editor.proofreading.aim) editor.anchor = null;
  const closes = step !== left && panel !== null && OWN_PANELS[left].includes(panel);
  editor.panel = MAIN_PANELS[step] ?? (closes ? null : panel);
  editor.step = step;
  editor.inReadingView = false;
  if (step !== left && editor.proofreading.isOn) editor.panel ??= 'scan';
}

/** Enters the step that a pass belongs to, with that pass chosen. */
export function enterPass(editor: EditorState, pass: ReviewPass): void {
  enterStep(editor, pass === 'names' ? 'names' : 'punctuation');
  if (pass !== 'names') editor.review.markPass = pass;
  if (pass === 'characters') editor.panel ??= 'scan';
}

/** Enters a pass at its next doubt. */
export const goToPass = (editor: EditorState, pass: ReviewPass): Promise<unknown> =>
  editor.act(() => {
    enterPass(editor, pass);
    return seekDoubt(editor, 1);
  });
