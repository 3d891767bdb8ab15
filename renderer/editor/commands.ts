import { STOPS, type Mark } from '../../core/marks/marks';
import { app } from '../shell/app.svelte';
import { command, type Command } from '../shell/commands.svelte';
import { engine } from '../shell/engine';
import { pick, uploadsOf } from '../shell/files';
import type { Message } from '../shell/words';
import {
  acceptGap,
  acceptPassage,
  acceptSentence,
  divide,
  putMark,
  putPair,
  remarkAt,
  removeMark,
  setRemark,
  shiftMark,
  toggleUnderline,
  travel,
} from './deciding';
import type { EditorState, Panel } from './state.svelte';
import { byLines, byScreens, extend, isMarked, seek, seekDoubt, toEdge } from './moving';

/** For each of STOPS. The digits 1 to 7 enter them too. */
export const STOP_KEYS = [',', '.', '\\', ';', ':', '?', '!'];

export function togglePanel(editor: EditorState, panel: Panel | null): void {
  editor.panel = editor.panel === panel ? null : panel;
  if (!editor.panel) document.querySelector<HTMLElement>('.pages')?.focus({ preventScroll: true });
}

export const toggleReview = (editor: EditorState): unknown =>
  (editor.reviewing = !editor.reviewing) && editor.act(() => seekDoubt(editor, 1));

export function toggleLayout(editor: EditorState): void {
  void app.prefer({ vertical: !app.preferences.vertical });
  editor.cursor = { ...editor.cursor };
}

const transfer = (editor: EditorState): void =>
  pick('files', (files) =>
    editor.act(() =>
      app.attempt(
        async () => editor.show(await engine.transferInto(editor.id, await uploadsOf(files))),
        'Aligning the editions',
      ),
    ),
  );

export function commandsOf(editor: EditorState): Command[] {
  const [on, back, down, up] = app.preferences.vertical
    ? ['ArrowDown', 'ArrowUp', 'ArrowLeft', 'ArrowRight']
    : ['ArrowRight', 'ArrowLeft', 'ArrowDown', 'ArrowUp'];
  const move = (step: () => unknown) => () => editor.act(step);
  const open = (dialog: string) => () => editor.act(() => (app.dialog = dialog), true);
  const mark = (one: Mark, keys: string): Command =>
    command('Decide', 'Insert {0}', keys, () => putMark(editor, one), true, one);
  const resize = (step: number) => () =>
    app.prefer({ size: Math.min(Math.max(app.preferences.size + step, 12), 48) });
  const flag = (): unknown => {
    const old = remarkAt(editor, 'comment');
    return setRemark(
      editor,
      old?.query && !old.text
        ? null
        : { kind: 'comment', text: old?.text ?? '', query: !old?.query },
      old,
    );
  };

  return [
    command('File', 'Export…', 'Mod+e', open('export')),
    command('File', 'Transfer marks from another edition…', '', () => transfer(editor)),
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
    mark('·', '`'),
    mark('——', '- _'),
    mark('……', '^'),
    command('Decide', 'Accept', 'Space', () => acceptGap(editor)),
    command('Decide', 'Accept the sentence', 'Enter', () => acceptSentence(editor)),
    command('Decide', 'Accept the passage', 'Shift+Enter', () => acceptPassage(editor)),
    command('Decide', 'Accept everything above…', '', open('acceptAbove')),
    command('Decide', 'Delete the mark', 'x Delete Backspace 0', () => removeMark(editor)),
    command('Decide', 'Delete the pair', 'Shift+x Shift+Delete Shift+Backspace', () =>
      removeMark(editor, true),
    ),
    command('Decide', 'Move the mark on', `Alt+${on}`, () => shiftMark(editor, 1)),
    command('Decide', 'Move the mark back', `Alt+${back}`, () => shiftMark(editor, -1)),
    command('Decide', 'Quote the selection', 'q "', () => putPair(editor, 'quote')),
    command('Decide', 'Put 《》 on the selection', 'b', () => putPair(editor, 'title')),
    command('Decide', 'Insert {0}', '[', () => putPair(editor, 'quote', 'opener'), true, '「'),
    command('Decide', 'Insert {0}', ']', () => putPair(editor, 'quote', 'closer'), true, '」'),
    command('Decide', 'Insert {0}', '<', () => putPair(editor, 'title', 'opener'), true, '《'),
    command('Decide', 'Insert {0}', '>', () => putPair(editor, 'title', 'closer'), true, '》'),
    command('Decide', 'Review mode', 'r', () => toggleReview(editor)),

    command('Annotate', 'Underline a name (專名線)', 'u', () => toggleUnderline(editor, 'name')),
    command('Annotate', 'Underline a title (書名線)', 'w', () => toggleUnderline(editor, 'title')),
    command('Annotate', 'Comment…', 'c', open('comment')),
    command('Annotate', 'Flag a query', 'f', () => editor.act(() => void flag())),
    command('Annotate', 'Emend…', 'e', open('emend')),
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
      move(() => seek(editor, 1, isMarked)),
      true,
    ),
    command(
      'Go',
      'Previous mark',
      `Mod+${back}`,
      move(() => seek(editor, -1, isMarked)),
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
      move(() => editor.moveTo({ ...editor.cursor, gap: 0 })),
      true,
    ),
    command(
      'Go',
      'End of the passage',
      'End',
      move(() => editor.moveTo({ ...editor.cursor, gap: editor.proof!.passage.units.length })),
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
      move(() => (editor.anchor = null)),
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
  scan: 'Page scan',
  analysis: 'Classify the selection',
  style: 'House style',
  legend: 'Legend',
} as const satisfies Record<Panel, Message>;
