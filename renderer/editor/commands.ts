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
import type { Desk, Panel } from './state.svelte';
import { byLines, byScreens, extend, isMarked, seek, seekDoubt, toEdge } from './moving';

/** For each of STOPS. The digits 1 to 7 enter them too. */
export const STOP_KEYS = [',', '.', '\\', ';', ':', '?', '!'];

export function togglePanel(desk: Desk, panel: Panel | null): void {
  desk.panel = desk.panel === panel ? null : panel;
  if (!desk.panel) document.querySelector<HTMLElement>('.pages')?.focus({ preventScroll: true });
}

export const toggleReview = (desk: Desk): unknown =>
  (desk.reviewing = !desk.reviewing) && desk.act(() => seekDoubt(desk, 1));

export function toggleLayout(desk: Desk): void {
  void app.prefer({ vertical: !app.preferences.vertical });
  desk.cursor = { ...desk.cursor };
}

const transfer = (desk: Desk): void =>
  pick('files', (files) =>
    desk.act(() =>
      app.attempt(
        async () => desk.show(await engine.transferInto(desk.id, await uploadsOf(files))),
        'Aligning the editions',
      ),
    ),
  );

export function commandsOf(desk: Desk): Command[] {
  const [on, back, down, up] = app.preferences.vertical
    ? ['ArrowDown', 'ArrowUp', 'ArrowLeft', 'ArrowRight']
    : ['ArrowRight', 'ArrowLeft', 'ArrowDown', 'ArrowUp'];
  const move = (step: () => unknown) => () => desk.act(step);
  const open = (dialog: string) => () => desk.act(() => (app.dialog = dialog), true);
  const mark = (one: Mark, keys: string): Command =>
    command('Decide', 'Insert {0}', keys, () => putMark(desk, one), true, one);
  const resize = (step: number) => () =>
    app.prefer({ size: Math.min(Math.max(app.preferences.size + step, 12), 48) });
  const flag = (): unknown => {
    const old = remarkAt(desk, 'comment');
    return setRemark(
      desk,
      old?.query && !old.text
        ? null
        : { kind: 'comment', text: old?.text ?? '', query: !old?.query },
      old,
    );
  };

  return [
    command('File', 'Export…', 'Mod+e', open('export')),
    command('File', 'Transfer marks from another edition…', '', () => transfer(desk)),
    command('File', 'Source and encoding…', '', open('source')),
    command('Edit', 'Undo', 'Mod+z', () => travel(desk, 'undo')),
    command('Edit', 'Redo', 'Mod+Shift+z Mod+y', () => travel(desk, 'redo')),
    command(
      'Edit',
      'Search',
      'Mod+f',
      () => ((desk.panel = 'search'), document.querySelector<HTMLElement>('#phrase')?.focus()),
    ),

    ...STOPS.map((stop, at) =>
      mark(stop, `${STOP_KEYS[at]} ${at + 1}${stop === '、' ? ' /' : ''}`),
    ),
    mark('·', '`'),
    mark('——', '- _'),
    mark('……', '^'),
    command('Decide', 'Accept', 'Space', () => acceptGap(desk)),
    command('Decide', 'Accept the sentence', 'Enter', () => acceptSentence(desk)),
    command('Decide', 'Accept the passage', 'Shift+Enter', () => acceptPassage(desk)),
    command('Decide', 'Accept everything above…', '', open('acceptAbove')),
    command('Decide', 'Delete the mark', 'x Delete Backspace 0', () => removeMark(desk)),
    command('Decide', 'Delete the pair', 'Shift+x Shift+Delete Shift+Backspace', () =>
      removeMark(desk, true),
    ),
    command('Decide', 'Move the mark on', `Alt+${on}`, () => shiftMark(desk, 1)),
    command('Decide', 'Move the mark back', `Alt+${back}`, () => shiftMark(desk, -1)),
    command('Decide', 'Quote the selection', 'q "', () => putPair(desk, 'quote')),
    command('Decide', 'Put 《》 on the selection', 'b', () => putPair(desk, 'title')),
    command('Decide', 'Insert {0}', '[', () => putPair(desk, 'quote', 'opener'), true, '「'),
    command('Decide', 'Insert {0}', ']', () => putPair(desk, 'quote', 'closer'), true, '」'),
    command('Decide', 'Insert {0}', '<', () => putPair(desk, 'title', 'opener'), true, '《'),
    command('Decide', 'Insert {0}', '>', () => putPair(desk, 'title', 'closer'), true, '》'),
    command('Decide', 'Review mode', 'r', () => toggleReview(desk)),

    command('Annotate', 'Underline a name (專名線)', 'u', () => toggleUnderline(desk, 'name')),
    command('Annotate', 'Underline a title (書名線)', 'w', () => toggleUnderline(desk, 'title')),
    command('Annotate', 'Comment…', 'c', open('comment')),
    command('Annotate', 'Flag a query', 'f', () => desk.act(() => void flag())),
    command('Annotate', 'Emend…', 'e', open('emend')),
    command('Annotate', 'Split the paragraph here', 's', () => divide(desk, 'split')),
    command('Annotate', 'Join to the paragraph before', 'j', () => divide(desk, 'join')),
    command('Annotate', 'Heading or paragraph', 'h', () => divide(desk, 'heading')),
    command('Annotate', 'Note or main text', 't', () => divide(desk, 'note')),

    command(
      'Go',
      'Next doubt',
      'n',
      move(() => seekDoubt(desk, 1)),
    ),
    command(
      'Go',
      'Previous doubt',
      'p',
      move(() => seekDoubt(desk, -1)),
    ),
    command('Go', 'Go to page…', 'Mod+g', open('page')),
    command(
      'Go',
      'Next gap',
      on,
      move(() => seek(desk, 1)),
      true,
    ),
    command(
      'Go',
      'Previous gap',
      back,
      move(() => seek(desk, -1)),
      true,
    ),
    command(
      'Go',
      'Next mark',
      `Mod+${on}`,
      move(() => seek(desk, 1, isMarked)),
      true,
    ),
    command(
      'Go',
      'Previous mark',
      `Mod+${back}`,
      move(() => seek(desk, -1, isMarked)),
      true,
    ),
    command(
      'Go',
      'Next line',
      down,
      move(() => byLines(desk, 1)),
      true,
    ),
    command(
      'Go',
      'Previous line',
      up,
      move(() => byLines(desk, -1)),
      true,
    ),
    command(
      'Go',
      'Next screen',
      'PageDown',
      move(() => byScreens(desk, 1)),
      true,
    ),
    command(
      'Go',
      'Previous screen',
      'PageUp',
      move(() => byScreens(desk, -1)),
      true,
    ),
    command(
      'Go',
      'Start of the passage',
      'Home',
      move(() => desk.moveTo({ ...desk.cursor, gap: 0 })),
      true,
    ),
    command(
      'Go',
      'End of the passage',
      'End',
      move(() => desk.moveTo({ ...desk.cursor, gap: desk.proof!.passage.units.length })),
      true,
    ),
    command(
      'Go',
      'Start of the book',
      'Mod+Home',
      move(() => toEdge(desk, -1)),
      true,
    ),
    command(
      'Go',
      'End of the book',
      'Mod+End',
      move(() => toEdge(desk, 1)),
      true,
    ),
    command(
      'Edit',
      'Select on',
      `Shift+${on}`,
      move(() => extend(desk, 1)),
      true,
    ),
    command(
      'Edit',
      'Select back',
      `Shift+${back}`,
      move(() => extend(desk, -1)),
      true,
    ),
    command(
      'Edit',
      'Select a line on',
      `Shift+${down}`,
      move(() => byLines(desk, 1, true)),
      true,
    ),
    command(
      'Edit',
      'Select a line back',
      `Shift+${up}`,
      move(() => byLines(desk, -1, true)),
      true,
    ),
    command(
      'Edit',
      'Clear the selection',
      'Escape',
      move(() => (desk.anchor = null)),
      true,
    ),

    command('View', 'Vertical or horizontal', 'v', () => toggleLayout(desk)),
    command('View', 'Larger text', 'Mod+= Mod++', resize(2)),
    command('View', 'Smaller text', 'Mod+-', resize(-2)),
    ...Object.entries(PANEL_TITLES).flatMap(([panel, title]) =>
      panel === 'search' ? [] : command('View', title, '', () => togglePanel(desk, panel as Panel)),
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
