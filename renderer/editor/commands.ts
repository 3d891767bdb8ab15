import { isOpener, pairKind, STOPS, type Mark } from '../../core/marks/marks';
import { app } from '../shell/app.svelte';
import { command, type Command } from '../shell/commands.svelte';
import { engine } from '../shell/engine';
import { pick, uploadsOf } from '../shell/files';
import { t, type Message } from '../shell/words';
import {
  accept,
  divide,
  putMark,
  putPair,
  removeMark,
  toggleQuery,
  shiftMark,
  toggleUnderline,
  travel,
} from './deciding';
import { choosePass, stepPass, takeReading } from './review/keys';
import { PASS_TITLES, READING_KEYS } from './review/review.svelte';
import type { EditorState, Panel } from './state.svelte';
import { startsIn } from './structure';
import type { Spot } from './view.svelte';
import { byLines, byScreens, extend, seek, seekDoubt, toEdge } from './moving';

/** For each of STOPS. The digits 1 to 7 enter them too. */
export const STOP_KEYS = [',', '.', '\\', ';', ':', '?', '!'];

const joining = (mark: Mark, keys: string) => ({
  mark,
  keys,
  put: (editor: EditorState) => putMark(editor, mark),
});
const side = (mark: Mark, keys: string) => ({
  mark,
  keys,
  put: (editor: EditorState) =>
    putPair(editor, pairKind(mark)!, isOpener(mark) ? 'opener' : 'closer'),
});

/** Every mark but the stops. */
export const OTHER_MARKS = [
  ...[side('「', '['), side('」', ']'), side('《', '<'), side('》', '>')],
  ...[joining('·', '`'), joining('——', '- _'), joining('……', '^')],
];

export const focusText = (): void =>
  document.querySelector<HTMLElement>('.pages')?.focus({ preventScroll: true });

export function togglePanel(editor: EditorState, panel: Panel | null): void {
  editor.panel = editor.panel === panel ? null : panel;
  if (!editor.panel) focusText();
}

export const toggleReview = (editor: EditorState): unknown =>
  (editor.reviewing = !editor.reviewing) && editor.act(() => seekDoubt(editor, 1));

export function toggleLayout(editor: EditorState): void {
  void app.prefer({ vertical: !app.preferences.vertical });
  editor.moves++;
}

const transfer = (editor: EditorState): void =>
  pick('files', async (files) => {
    const made = await editor.start(
      async () => engine.transferInto(editor.id, await uploadsOf(files)),
      'Aligning the editions',
    );
    if (made)
      app.tell(
        t(
          'Marks transferred: {0}. Gaps where your own decision stayed: {1}. Gaps that the other edition lacks: {2}. Quotes and brackets left out for want of a partner: {3}.',
          ...[made.marks, made.kept, made.untouched, made.dropped],
        ),
      );
  });

export function commandsOf(editor: EditorState): Command[] {
  const [on, back, down, up] = app.preferences.vertical
    ? ['ArrowDown', 'ArrowUp', 'ArrowLeft', 'ArrowRight']
    : ['ArrowRight', 'ArrowLeft', 'ArrowDown', 'ArrowUp'];
  const move = (step: (spot: Spot) => unknown) => () => editor.actAt(step);
  const { collating } = editor;
  const open = (dialog: string) => () => editor.actAt(() => (app.dialog = dialog));
  const mark = (one: Mark, keys: string): Command =>
    command('Decide', 'Insert {0}', keys, () => putMark(editor, one), true, one);
  const resize = (step: number) => () =>
    app.prefer({ size: Math.min(Math.max(app.preferences.size + step, 12), 48) });

  return [
    command('File', 'Export…', 'Mod+e', open('export')),
    command('File', 'Transfer marks from another edition…', '', () => transfer(editor)),
    command('File', 'Add a witness…', '', open('witness')),
    command('File', 'Source and encoding…', '', open('source')),
    command('Edit', 'Undo', 'Mod+z', () => travel(editor, 'undo')),
    command('Edit', 'Redo', 'Mod+Shift+z Mod+y', () => travel(editor, 'redo')),
    command(
      'Edit',
      'Search',
      'Mod+f',
      () => ((editor.panel = 'search'), document.querySelector<HTMLElement>('#phrase')?.focus()),
    ),

    ...STOPS.map((stop, at) =>
      mark(stop, `${STOP_KEYS[at]} ${at + 1}${stop === '、' ? ' /' : ''}`),
    ),
    ...OTHER_MARKS.map(({ mark: one, keys, put }) =>
      command('Decide', 'Insert {0}', keys, () => put(editor), false, one),
    ),
    command('Decide', 'Accept', 'Space', () => accept(editor, 'gap')),
    command('Decide', 'Accept the sentence', 'Enter', () => accept(editor, 'sentence')),
    command('Decide', 'Accept the passage', 'Shift+Enter', () => accept(editor, 'passage')),
    command('Decide', 'Accept everything above…', '', open('acceptAbove')),
    command('Decide', 'Delete the mark', 'x Delete Backspace', () => removeMark(editor, 'any')),
    command('Decide', 'No stop here', '0', () => removeMark(editor, 'stop')),
    command('Decide', 'Delete the pair', 'Shift+x Shift+Delete Shift+Backspace', () =>
      removeMark(editor, 'pair'),
    ),
    command('Decide', 'Move the mark on', `Alt+${on}`, () => shiftMark(editor, 1)),
    command('Decide', 'Move the mark back', `Alt+${back}`, () => shiftMark(editor, -1)),
    command('Decide', 'Move the paired mark on', `Alt+Shift+${on}`, () =>
      shiftMark(editor, 1, true),
    ),
    command('Decide', 'Move the paired mark back', `Alt+Shift+${back}`, () =>
      shiftMark(editor, -1, true),
    ),
    command('Decide', 'Quote the selection', 'q "', () => putPair(editor, 'quote')),
    command('Decide', 'Put 《》 on the selection', 'b', () => putPair(editor, 'title')),
    command('Decide', 'Take the other reading', READING_KEYS[1], () => takeReading(editor, 1)),
    command('Decide', 'Take the third reading', READING_KEYS[2], () => takeReading(editor, 2)),
    command('Decide', 'Make the same fix elsewhere', 'y', () => editor.repeats.apply()),
    command('Decide', 'Review mode', 'r', () => toggleReview(editor)),
    command('Decide', 'Next pass', 'm', () => stepPass(editor, 1)),
    command('Decide', 'Previous pass', 'Shift+m', () => stepPass(editor, -1), true),
    ...editor.review.passes.map((pass) =>
      command(
        'Decide',
        'Pass: {0}',
        '',
        () => choosePass(editor, pass),
        true,
        t(PASS_TITLES[pass]),
      ),
    ),

    command('Annotate', 'Underline a name (專名線)', 'u', () => toggleUnderline(editor, 'name')),
    command('Annotate', 'Underline a title (書名線)', 'w', () => toggleUnderline(editor, 'title')),
    command('Annotate', 'Comment…', 'c', open('comment')),
    command('Annotate', 'Flag a query', 'f', () => toggleQuery(editor)),
    command('Annotate', 'Emend…', 'e', open('emend')),
    command('Annotate', 'Keep the base, and record', 'k', () => collating.keep()),
    command('Annotate', 'Adopt the reading', 'a', () => collating.adopt()),
    command('Annotate', 'Choose another reading', 'Shift+a', () => collating.chooseNext(), true),
    command('Annotate', 'Dismiss the variant', 'i', () => collating.dismiss()),
    command('Annotate', 'One character', 'o', () => collating.unite()),
    command('Annotate', 'Regularise characters…', '', open('regularise')),
    command('Annotate', 'Split the paragraph here', 's', () => divide(editor, 'split')),
    command('Annotate', 'Join to the paragraph before', 'j', () => divide(editor, 'join')),
    command('Annotate', 'Heading or paragraph', 'h', () => divide(editor, 'heading')),
    command('Annotate', 'Note or main text', 't', () => divide(editor, 'note')),

    command(
      'Go',
      'Next doubt',
      'n',
      move(() => seekDoubt(editor, 1)),
    ),
    command(
      'Go',
      'Previous doubt',
      'p',
      move(() => seekDoubt(editor, -1)),
    ),
    command(
      'Go',
      'Next suggested paragraph',
      'g',
      move(() => seek(editor, 1, (segment, gap) => startsIn(segment).includes(gap))),
    ),
    command('Go', 'Next variant', 'd', () => collating.go(1)),
    command('Go', 'Previous variant', 'Shift+d', () => collating.go(-1)),
    command('Go', 'Go to page…', 'Mod+g', open('page')),
    command(
      'Go',
      'Next gap',
      on,
      move(() => seek(editor, 1)),
      true,
    ),
    command(
      'Go',
      'Previous gap',
      back,
      move(() => seek(editor, -1)),
      true,
    ),
    command(
      'Go',
      'Next mark',
      `Mod+${on}`,
      move(() => seek(editor, 1, editor.review.isMarked)),
      true,
    ),
    command(
      'Go',
      'Previous mark',
      `Mod+${back}`,
      move(() => seek(editor, -1, editor.review.isMarked)),
      true,
    ),
    command(
      'Go',
      'Next line',
      down,
      move(() => byLines(editor, 1)),
      true,
    ),
    command(
      'Go',
      'Previous line',
      up,
      move(() => byLines(editor, -1)),
      true,
    ),
    command(
      'Go',
      'Next screen',
      'PageDown',
      move(() => byScreens(editor, 1)),
      true,
    ),
    command(
      'Go',
      'Previous screen',
      'PageUp',
      move(() => byScreens(editor, -1)),
      true,
    ),
    command(
      'Go',
      'Start of the passage',
      'Home',
      move(({ segment }) => editor.moveTo(segment.whole.from)),
      true,
    ),
    command(
      'Go',
      'End of the passage',
      'End',
      move(({ segment }) => editor.moveTo(segment.whole.to)),
      true,
    ),
    command(
      'Go',
      'Start of the book',
      'Mod+Home',
      move(() => toEdge(editor, -1)),
      true,
    ),
    command(
      'Go',
      'End of the book',
      'Mod+End',
      move(() => toEdge(editor, 1)),
      true,
    ),
    command(
      'Edit',
      'Select on',
      `Shift+${on}`,
      move(() => extend(editor, 1)),
      true,
    ),
    command(
      'Edit',
      'Select back',
      `Shift+${back}`,
      move(() => extend(editor, -1)),
      true,
    ),
    command(
      'Edit',
      'Select a line on',
      `Shift+${down}`,
      move(() => byLines(editor, 1, true)),
      true,
    ),
    command(
      'Edit',
      'Select a line back',
      `Shift+${up}`,
      move(() => byLines(editor, -1, true)),
      true,
    ),
    command(
      'Edit',
      'Clear the selection',
      'Escape',
      move(() => (editor.anchor === null ? editor.repeats.dismiss() : (editor.anchor = null))),
      true,
    ),

    command('View', 'Vertical or horizontal', 'v', () => toggleLayout(editor)),
    command('View', 'Larger text', 'Mod+= Mod++', resize(2)),
    command('View', 'Smaller text', 'Mod+-', resize(-2)),
    ...Object.entries(PANEL_TITLES).flatMap(([panel, title]) =>
      panel === 'search'
        ? []
        : command('View', title, '', () => togglePanel(editor, panel as Panel)),
    ),
  ];
}

export const PANEL_TITLES = {
  outline: 'Outline',
  search: 'Search',
  remarks: 'Comments and emendations',
  history: 'History',
  compare: 'Compare',
  variants: 'Variants',
  scan: 'Page scan',
  analysis: 'Classify the selection',
  style: 'House style',
  legend: 'Legend',
} as const satisfies Record<Panel, Message>;
