import { LAYERS } from '../../core/text/layers';
import { isOpener, pairKind, STOPS, type Mark } from '../../core/text/marks';
import { app } from '../shell/app.svelte';
import { command, type Command } from '../shell/commands.svelte';
import { engine } from '../shell/engine';
import { pick, uploadsOf } from '../shell/files';
import { t, type Message } from '../shell/words';
import {
  accept,
  changeLayer,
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

/** `keys` are chords parted by spaces. `value` fills the title's `{0}`. */
type Row = readonly [
  id: string,
  title: Message,
  keys: string,
  menu: Command['menu'],
  run: () => unknown,
  options?: { minor?: boolean; value?: string },
];

const MINOR = { minor: true };

function rowsOf(editor: EditorState): Row[] {
  const [on, back, down, up] = app.preferences.vertical
    ? ['ArrowDown', 'ArrowUp', 'ArrowLeft', 'ArrowRight']
    : ['ArrowRight', 'ArrowLeft', 'ArrowDown', 'ArrowUp'];
  const { collating } = editor;
  const move = (step: (spot: Spot) => unknown) => () => editor.actAt(step);
  const open = (dialog: string) => () => editor.actAt(() => (app.dialog = dialog));
  const resize = (step: number) => () =>
    app.prefer({ size: Math.min(Math.max(app.preferences.size + step, 12), 48) });
  const search = (): void => {
    editor.panel = 'search';
    document.querySelector<HTMLElement>('#phrase')?.focus();
  };
  const seekParagraph = () => seek(editor, 1, (segment, gap) => startsIn(segment).includes(gap));
  const clear = () => (editor.anchor === null ? editor.repeats.dismiss() : (editor.anchor = null));
  const keysOf = (stop: Mark, at: number): string =>
    `${STOP_KEYS[at]} ${at + 1}${stop === '、' ? ' /' : ''}`;
  const panels = (Object.keys(PANEL_TITLES) as Panel[]).filter((panel) => panel !== 'search');

  // prettier-ignore
  return [
    ['export', 'Export…', 'Mod+e', 'File', open('export')],
    ['transfer', 'Transfer marks from another edition…', '', 'File', () => transfer(editor)],
    ['addWitness', 'Add a witness…', '', 'File', open('witness')],
    ['source', 'Source and encoding…', '', 'File', open('source')],
    ['undo', 'Undo', 'Mod+z', 'Edit', () => travel(editor, 'undo')],
    ['redo', 'Redo', 'Mod+Shift+z Mod+y', 'Edit', () => travel(editor, 'redo')],
    ['search', 'Search', 'Mod+f', 'Edit', search],

    ...STOPS.map((stop, at): Row =>
      [`insert${stop}`, 'Insert {0}', keysOf(stop, at), 'Decide', () => putMark(editor, stop), { ...MINOR, value: stop }]),
    ...OTHER_MARKS.map(({ mark, keys, put }): Row =>
      [`insert${mark}`, 'Insert {0}', keys, 'Decide', () => put(editor), { value: mark }]),
    ['accept', 'Accept', 'Space', 'Decide', () => accept(editor, 'gap')],
    ['acceptSentence', 'Accept the sentence', 'Enter', 'Decide', () => accept(editor, 'sentence')],
    ['acceptPassage', 'Accept the passage', 'Shift+Enter', 'Decide', () => accept(editor, 'passage')],
    ['acceptAbove', 'Accept everything above…', '', 'Decide', open('acceptAbove')],
    ['deleteMark', 'Delete the mark', 'x Delete Backspace', 'Decide', () => removeMark(editor, 'any')],
    ['noStop', 'No stop here', '0', 'Decide', () => removeMark(editor, 'stop')],
    ['deletePair', 'Delete the pair', 'Shift+x Shift+Delete Shift+Backspace', 'Decide', () => removeMark(editor, 'pair')],
    ['markOn', 'Move the mark on', `Alt+${on}`, 'Decide', () => shiftMark(editor, 1)],
    ['markBack', 'Move the mark back', `Alt+${back}`, 'Decide', () => shiftMark(editor, -1)],
    ['pairedOn', 'Move the paired mark on', `Alt+Shift+${on}`, 'Decide', () => shiftMark(editor, 1, true)],
    ['pairedBack', 'Move the paired mark back', `Alt+Shift+${back}`, 'Decide', () => shiftMark(editor, -1, true)],
    ['quote', 'Quote the selection', 'q "', 'Decide', () => putPair(editor, 'quote')],
    ['title', 'Put 《》 on the selection', 'b', 'Decide', () => putPair(editor, 'title')],
    ['secondReading', 'Take the other reading', READING_KEYS[1], 'Decide', () => takeReading(editor, 1)],
    ['thirdReading', 'Take the third reading', READING_KEYS[2], 'Decide', () => takeReading(editor, 2)],
    ['repeatFix', 'Make the same fix elsewhere', 'y', 'Decide', () => editor.repeats.apply()],
    ['review', 'Review mode', 'r', 'Decide', () => toggleReview(editor)],
    ['nextPass', 'Next pass', 'm', 'Decide', () => stepPass(editor, 1)],
    ['previousPass', 'Previous pass', 'Shift+m', 'Decide', () => stepPass(editor, -1), MINOR],
    ...editor.review.passes.map((pass): Row =>
      [`pass:${pass}`, 'Pass: {0}', '', 'Decide', () => choosePass(editor, pass), { ...MINOR, value: t(PASS_TITLES[pass]) }]),

    ['underlineName', 'Underline a name (專名線)', 'u', 'Annotate', () => toggleUnderline(editor, 'name')],
    ['underlineTitle', 'Underline a title (書名線)', 'w', 'Annotate', () => toggleUnderline(editor, 'title')],
    ['comment', 'Comment…', 'c', 'Annotate', open('comment')],
    ['query', 'Flag a query', 'f', 'Annotate', () => toggleQuery(editor)],
    ['emend', 'Emend…', 'e', 'Annotate', open('emend')],
    ['keep', 'Keep the base, and record', 'k', 'Annotate', () => collating.keep()],
    ['adopt', 'Adopt the reading', 'a', 'Annotate', () => collating.adopt()],
    ['correctSilently', 'Correct silently (徑改)', 'l', 'Annotate', () => collating.adopt({ silent: true })],
    ['chooseReading', 'Choose another reading', 'Shift+a', 'Annotate', () => collating.chooseNext(), MINOR],
    ['dismiss', 'Dismiss the variant', 'i', 'Annotate', () => collating.dismiss()],
    ['unite', 'One character', 'o', 'Annotate', () => collating.unite()],
    ['regularise', 'Regularise characters…', '', 'Annotate', open('regularise')],
    ['split', 'Split the paragraph here', 's', 'Annotate', () => divide(editor, 'split')],
    ['join', 'Join to the paragraph before', 'j', 'Annotate', () => divide(editor, 'join')],
    ['heading', 'Heading or paragraph', 'h', 'Annotate', () => divide(editor, 'heading')],
    ['note', 'Note or main text', 't', 'Annotate', () => divide(editor, 'note')],
    ['nextLayer', 'Next layer (經, 注, 疏, 音義)', 'Shift+t', 'Annotate', () => changeLayer(editor, 'next')],
    ...LAYERS.map((layer, at): Row =>
      [`layer:${layer}`, 'Layer: {0}', `Alt+${at + 1}`, 'Annotate', () => changeLayer(editor, layer), { ...MINOR, value: layer }]),
    ['noLayer', 'No layer', '', 'Annotate', () => changeLayer(editor, null), MINOR],

    ['nextDoubt', 'Next doubt', 'n', 'Go', move(() => seekDoubt(editor, 1))],
    ['previousDoubt', 'Previous doubt', 'p', 'Go', move(() => seekDoubt(editor, -1))],
    ['nextParagraph', 'Next suggested paragraph', 'g', 'Go', move(seekParagraph)],
    ['nextVariant', 'Next variant', 'd', 'Go', () => collating.go(1)],
    ['previousVariant', 'Previous variant', 'Shift+d', 'Go', () => collating.go(-1)],
    ['goToPage', 'Go to page…', 'Mod+g', 'Go', open('page')],
    ['nextGap', 'Next gap', on, 'Go', move(() => seek(editor, 1)), MINOR],
    ['previousGap', 'Previous gap', back, 'Go', move(() => seek(editor, -1)), MINOR],
    ['nextMark', 'Next mark', `Mod+${on}`, 'Go', move(() => seek(editor, 1, editor.review.isMarked)), MINOR],
    ['previousMark', 'Previous mark', `Mod+${back}`, 'Go', move(() => seek(editor, -1, editor.review.isMarked)), MINOR],
    ['nextLine', 'Next line', down, 'Go', move(() => byLines(editor, 1)), MINOR],
    ['previousLine', 'Previous line', up, 'Go', move(() => byLines(editor, -1)), MINOR],
    ['nextScreen', 'Next screen', 'PageDown', 'Go', move(() => byScreens(editor, 1)), MINOR],
    ['previousScreen', 'Previous screen', 'PageUp', 'Go', move(() => byScreens(editor, -1)), MINOR],
    ['passageStart', 'Start of the passage', 'Home', 'Go', move(({ segment }) => editor.moveTo(segment.whole.from)), MINOR],
    ['passageEnd', 'End of the passage', 'End', 'Go', move(({ segment }) => editor.moveTo(segment.whole.to)), MINOR],
    ['bookStart', 'Start of the book', 'Mod+Home', 'Go', move(() => toEdge(editor, -1)), MINOR],
    ['bookEnd', 'End of the book', 'Mod+End', 'Go', move(() => toEdge(editor, 1)), MINOR],
    ['selectOn', 'Select on', `Shift+${on}`, 'Edit', move(() => extend(editor, 1)), MINOR],
    ['selectBack', 'Select back', `Shift+${back}`, 'Edit', move(() => extend(editor, -1)), MINOR],
    ['selectLineOn', 'Select a line on', `Shift+${down}`, 'Edit', move(() => byLines(editor, 1, true)), MINOR],
    ['selectLineBack', 'Select a line back', `Shift+${up}`, 'Edit', move(() => byLines(editor, -1, true)), MINOR],
    ['clearSelection', 'Clear the selection', 'Escape', 'Edit', move(clear), MINOR],

    ['layout', 'Vertical or horizontal', 'v', 'View', () => toggleLayout(editor)],
    ['larger', 'Larger text', 'Mod+= Mod++', 'View', resize(2)],
    ['smaller', 'Smaller text', 'Mod+-', 'View', resize(-2)],
    ...panels.map((panel): Row =>
      [`panel:${panel}`, PANEL_TITLES[panel], '', 'View', () => togglePanel(editor, panel)]),
  ];
}

export const commandsOf = (editor: EditorState): (Command & { readonly id: string })[] =>
  rowsOf(editor).map(([id, title, keys, menu, run, { minor = false, value = '' } = {}]) => ({
    id,
    ...command(menu, title, keys, run, minor, value),
  }));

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
