import { listed } from '../../core/editions/covers';
import { STAGES } from '../../core/spans/span';
import { LAYERS } from '../../core/text/layers';
import { isOpener, pairKind, STOPS, type Mark } from '../../core/text/marks';
import { app, screenOfBook } from '../shell/app.svelte';
import { command, commands, type Command } from '../shell/commands.svelte';
import { engine } from '../shell/engine';
import { pick, uploadsOf } from '../shell/files';
import { merging } from '../shell/merging.svelte';
import { t, type Message } from '../shell/words';
import {
  accept,
  changeLayer,
  decide,
  divide,
  putMark,
  putPair,
  removeMark,
  setStage,
  toggleQuery,
  toggleResolved,
  shiftMark,
  toggleUnderline,
  travel,
} from './deciding';
import { ALTERNATIVE_KEYS } from './proofreading/proofreading.svelte';
import { choosePass, stepPass, takeReading } from './review/keys';
import { PASS_TITLES, READING_KEYS } from './review/review.svelte';
import type { EditorState, Panel } from './state.svelte';
import { STAGE_TITLES } from './stages';
import { enterStep, STEP_TITLES, STEPS } from './steps';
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

const toggleReview = (editor: EditorState): unknown =>
  (editor.reviewing = !editor.reviewing) && editor.act(() => seekDoubt(editor, 1));

function toggleLayout(editor: EditorState): void {
  void app.prefer({ vertical: !app.preferences.vertical });
  editor.moves++;
}

function toggleReadingView(editor: EditorState): void {
  editor.inReadingView = !editor.inReadingView;
  if (editor.inReadingView && editor.panel !== 'outline') editor.panel = null;
  focusText();
}

function showFirstSteps(editor: EditorState): void {
  enterStep(editor, 'punctuation');
  void app.prefer({ firstSteps: true });
}

/** The text answers the browser's own copying, which needs no leave to use the clipboard. */
function copySelection(): void {
  focusText();
  document.execCommand('copy');
}

const transfer = (editor: EditorState): void =>
  pick('files', async (files) => {
    const made = await editor.start(
      async () => engine.transferInto(editor.id, await uploadsOf(files)),
      'Aligning the editions',
    );
    if (!made) return;
    const { marks, kept, untouched, dropped, covers } = made;
    const report = [
      t('Marks transferred: {0}.', marks),
      kept > 0 && t('Gaps where your own decision stayed: {0}.', kept),
      covers
        ? t('The other edition covers only {0}.', listed(covers))
        : untouched > 0 && t('Gaps that the other edition lacks: {0}.', untouched),
      dropped > 0 && t('Quotes and brackets left out for want of a partner: {0}.', dropped),
    ];
    app.tell(report.filter(Boolean).join(' '), screenOfBook(editor.id));
  });

const mergeCopy = (editor: EditorState): void =>
  pick('files', (files) =>
    editor.start(async () => {
      for (const file of await uploadsOf(files)) await merging.offer(file, editor.id);
    }, 'Reading the book'),
  );

/** `keys` are chords parted by spaces. `value` fills the title's `{0}`. */
type Row = readonly [
  title: Message,
  keys: string,
  menu: Command['menu'],
  run: () => unknown,
  options?: { minor?: boolean; value?: string },
];

const MINOR = { minor: true };

/** While no character is selected, a digit enters its stop as it does in every other pass. */
function rowsForCharacters(editor: EditorState): Row[] {
  const { proofreading } = editor;
  const take = (nth: number) => () =>
    editor.act(() =>
      proofreading.aim
        ? proofreading.takeAlternative(nth)
        : decide(editor, { type: 'mark', at: editor.cursor, mark: STOPS[nth]! }),
    );
  // prettier-ignore
  return [
    ['Type the character…', 'l', 'Decide', () => editor.act(() => proofreading.ask())],
    ...ALTERNATIVE_KEYS.map((key, nth): Row =>
      ['Take alternative {0}', key, 'Decide', take(nth), { ...MINOR, value: key }]),
  ];
}

function rowsOf(editor: EditorState): Row[] {
  const [on, back, down, up] = app.preferences.vertical
    ? ['ArrowDown', 'ArrowUp', 'ArrowLeft', 'ArrowRight']
    : ['ArrowRight', 'ArrowLeft', 'ArrowDown', 'ArrowUp'];
  const { collating, parallels, proofreading, merging: merged } = editor;
  const offer = () =>
    proofreading.isOn && proofreading.alike.shown ? proofreading.alike : editor.repeats;
  const move = (step: (spot: Spot) => unknown) => () => editor.actAt(step);
  const open = (dialog: string) => () => editor.actAt(() => (app.dialog = dialog));
  const resize = (step: number) => () =>
    app.prefer({ size: Math.min(Math.max(app.preferences.size + step, 12), 48) });
  const search = (): void => {
    editor.panel = 'search';
    document.querySelector<HTMLElement>('#phrase')?.focus();
  };
  const seekParagraph = () => seek(editor, 1, (segment, gap) => startsIn(segment).includes(gap));
  const clear = () => (editor.anchor === null ? offer().dismiss() : (editor.anchor = null));
  const keysOf = (stop: Mark, at: number): string =>
    `${STOP_KEYS[at]} ${at + 1}${stop === '、' ? ' /' : ''}`;
  const panels = (Object.keys(PANEL_TITLES) as Panel[]).filter(
    (panel) => panel !== 'search' && panel !== 'handIn' && panel !== 'merge',
  );
  // While a merge is gone through, the keys of a review are its own.
  const keep = () => (merged.takesKeys ? merged.choose('shown') : accept(editor, 'gap'));
  const takeOther = () => (merged.takesKeys ? merged.choose('other') : takeReading(editor, 1));
  const stepOn = (step: 1 | -1) => () =>
    merged.hasPlaces ? merged.step(step) : editor.actAt(() => seekDoubt(editor, step));

  // prettier-ignore
  return [
    // Of two commands with one key, the first has it.
    ...(proofreading.isOn ? rowsForCharacters(editor) : []),
    ['Export…', 'Mod+e', 'File', open('export')],
    ['Transfer marks from another edition…', '', 'File', () => transfer(editor)],
    ['Merge a copy…', '', 'File', () => mergeCopy(editor)],
    ['Save the report of quotations…', '', 'File', () => parallels.report('html')],
    ['Add a witness…', '', 'File', open('witness')],
    ['Source and encoding…', '', 'File', open('source')],
    ['Undo', 'Mod+z', 'Edit', () => travel(editor, 'undo')],
    ['Redo', 'Mod+Shift+z Mod+y', 'Edit', () => travel(editor, 'redo')],
    ['Search', 'Mod+f', 'Edit', search],
    ['Copy the selection', '', 'Edit', copySelection, MINOR],

    ...STOPS.map((stop, at): Row =>
      ['Insert {0}', keysOf(stop, at), 'Decide', () => putMark(editor, stop), { ...MINOR, value: stop }]),
    ...OTHER_MARKS.map(({ mark, keys, put }): Row =>
      ['Insert {0}', keys, 'Decide', () => put(editor), { value: mark }]),
    ['Accept', 'Space', 'Decide', keep],
    ['Accept the sentence', 'Enter', 'Decide', () => accept(editor, 'sentence')],
    ['Accept the passage', 'Shift+Enter', 'Decide', () => accept(editor, 'passage')],
    ['Accept everything above…', '', 'Decide', open('acceptAbove')],
    ['Delete the mark', 'x Delete Backspace', 'Decide', () => removeMark(editor, 'any')],
    ['No stop here', '0', 'Decide', () => removeMark(editor, 'stop')],
    ['Delete the pair', 'Shift+x Shift+Delete Shift+Backspace', 'Decide', () => removeMark(editor, 'pair')],
    ['Move the mark on', `Alt+${on}`, 'Decide', () => shiftMark(editor, 1)],
    ['Move the mark back', `Alt+${back}`, 'Decide', () => shiftMark(editor, -1)],
    ['Move the paired mark on', `Alt+Shift+${on}`, 'Decide', () => shiftMark(editor, 1, true)],
    ['Move the paired mark back', `Alt+Shift+${back}`, 'Decide', () => shiftMark(editor, -1, true)],
    ['Quote the selection', 'q "', 'Decide', () => putPair(editor, 'quote')],
    ['Put 《》 on the selection', 'b', 'Decide', () => putPair(editor, 'title')],
    ['Take the other reading', READING_KEYS[1], 'Decide', takeOther],
    ['Take the third reading', READING_KEYS[2], 'Decide', () => takeReading(editor, 2)],
    ['Make the same fix elsewhere', 'y', 'Decide', () => offer().apply()],
    ['Take the source’s marks', 'Shift+q', 'Decide', () => parallels.takeMarks()],
    ...STAGES.map((stage): Row =>
      ['This 卷 is at {0}', '', 'Decide', () => setStage(editor, stage), { value: t(STAGE_TITLES[stage]) }]),
    ['Review mode', 'r', 'Decide', () => toggleReview(editor)],
    ['Go through the conflicts', '', 'Decide', () => merged.open('conflicts')],
    ['Go through what was merged', '', 'Decide', () => merged.open('latest')],
    ['Next pass', 'm', 'Decide', () => stepPass(editor, 1)],
    ['Previous pass', 'Shift+m', 'Decide', () => stepPass(editor, -1), MINOR],
    ...editor.review.passes.map((pass): Row =>
      ['Pass: {0}', '', 'Decide', () => choosePass(editor, pass), { ...MINOR, value: t(PASS_TITLES[pass]) }]),

    ['Underline a name (專名線)', 'u', 'Annotate', () => toggleUnderline(editor, 'name')],
    ['Underline a title (書名線)', 'w', 'Annotate', () => toggleUnderline(editor, 'title')],
    ['Comment…', 'c', 'Annotate', open('comment')],
    ['Flag a query', 'f', 'Annotate', () => toggleQuery(editor)],
    ['Resolve or reopen the comment', 'Shift+c', 'Annotate', () => toggleResolved(editor)],
    ['Emend…', 'e', 'Annotate', open('emend')],
    ['Keep the base, and record', 'k', 'Annotate', () => collating.keep()],
    ['Adopt the reading', 'a', 'Annotate', () => collating.adopt()],
    ['Correct silently (徑改)', 'l', 'Annotate', () => collating.adopt({ silent: true })],
    ['Choose another reading', 'Shift+a', 'Annotate', () => collating.chooseNext(), MINOR],
    ['Dismiss the variant', 'i', 'Annotate', () => collating.dismiss()],
    ['One character', 'o', 'Annotate', () => collating.unite()],
    ['Record the source’s reading (他校)', 'Shift+k', 'Annotate', () => parallels.settle(false)],
    ['Adopt the source’s reading', 'Shift+e', 'Annotate', () => parallels.settle(true)],
    ['Regularise characters…', '', 'Annotate', open('regularise')],
    ['Split the paragraph here', 's', 'Annotate', () => divide(editor, 'split')],
    ['Join to the paragraph before', 'j', 'Annotate', () => divide(editor, 'join')],
    ['Heading or paragraph', 'h', 'Annotate', () => divide(editor, 'heading')],
    ['Note or main text', 't', 'Annotate', () => divide(editor, 'note')],
    ['Next layer (經, 注, 疏, 音義)', 'Shift+t', 'Annotate', () => changeLayer(editor, 'next')],
    ...LAYERS.map((layer, at): Row =>
      ['Layer: {0}', `Alt+${at + 1}`, 'Annotate', () => changeLayer(editor, layer), { ...MINOR, value: layer }]),
    ['No layer', '', 'Annotate', () => changeLayer(editor, null), MINOR],

    ...STEPS.map((step, at): Row =>
      [STEP_TITLES[step], `Mod+${at + 1}`, 'Go', () => editor.act(() => enterStep(editor, step))]),
    ['Next doubt', 'n', 'Go', stepOn(1)],
    ['Previous doubt', 'p', 'Go', stepOn(-1)],
    ['Next suggested paragraph', 'g', 'Go', move(seekParagraph)],
    ['Next variant', 'd', 'Go', () => collating.go(1)],
    ['Previous variant', 'Shift+d', 'Go', () => collating.go(-1)],
    ['Next parallel', 'Shift+n', 'Go', () => parallels.go(1)],
    ['Previous parallel', 'Shift+p', 'Go', () => parallels.go(-1)],
    ['Go to page…', 'Mod+g', 'Go', open('page')],
    ['Next gap', on, 'Go', move(() => seek(editor, 1)), MINOR],
    ['Previous gap', back, 'Go', move(() => seek(editor, -1)), MINOR],
    ['Next mark', `Mod+${on}`, 'Go', move(() => seek(editor, 1, editor.review.isMarked)), MINOR],
    ['Previous mark', `Mod+${back}`, 'Go', move(() => seek(editor, -1, editor.review.isMarked)), MINOR],
    ['Next line', down, 'Go', move(() => byLines(editor, 1)), MINOR],
    ['Previous line', up, 'Go', move(() => byLines(editor, -1)), MINOR],
    ['Next screen', 'PageDown', 'Go', move(() => byScreens(editor, 1)), MINOR],
    ['Previous screen', 'PageUp', 'Go', move(() => byScreens(editor, -1)), MINOR],
    ['Start of the passage', 'Home', 'Go', move(({ segment }) => editor.moveTo(segment.whole.from)), MINOR],
    ['End of the passage', 'End', 'Go', move(({ segment }) => editor.moveTo(segment.whole.to)), MINOR],
    ['Start of the book', 'Mod+Home', 'Go', move(() => toEdge(editor, -1)), MINOR],
    ['End of the book', 'Mod+End', 'Go', move(() => toEdge(editor, 1)), MINOR],
    ['Select on', `Shift+${on}`, 'Edit', move(() => extend(editor, 1)), MINOR],
    ['Select back', `Shift+${back}`, 'Edit', move(() => extend(editor, -1)), MINOR],
    ['Select a line on', `Shift+${down}`, 'Edit', move(() => byLines(editor, 1, true)), MINOR],
    ['Select a line back', `Shift+${up}`, 'Edit', move(() => byLines(editor, -1, true)), MINOR],
    ['Clear the selection', 'Escape', 'Edit', move(clear), MINOR],

    ['Reading view', 'Shift+v', 'View', () => editor.act(() => toggleReadingView(editor))],
    ['Vertical text', 'v', 'View', () => toggleLayout(editor)],
    ['Shade the doubts of every pass', '', 'View', () => app.prefer({ shadeAll: !app.preferences.shadeAll })],
    ['First steps', '', 'View', () => showFirstSteps(editor)],
    ['Larger text', 'Mod+= Mod++', 'View', resize(2)],
    ['Smaller text', 'Mod+-', 'View', resize(-2)],
    ...panels.map((panel): Row =>
      [PANEL_TITLES[panel], panel === 'parallels' ? 'Shift+r' : '', 'View', () => togglePanel(editor, panel)]),
  ];
}

/** The reading view keeps what changes nothing, and leaves the arrows and Space to scroll the page. */
function rowsForReading(editor: EditorState): Row[] {
  const kept: Message[] = ['Export…', 'Search', 'Copy the selection', 'Go to page…'];
  return [
    ...rowsOf(editor).filter(
      ([title, keys, menu]) => menu === 'View' || kept.includes(title) || /^Mod\+\d$/.test(keys),
    ),
    backToEditing(editor),
  ];
}

const backToEditing = (editor: EditorState): Row => [
  'Back to editing',
  'Escape',
  'View',
  () => toggleReadingView(editor),
];

const commandOf = ([title, keys, menu, run, { minor = false, value = '' } = {}]: Row): Command =>
  command(menu, title, keys, run, minor, value);

export const commandsOf = (editor: EditorState): Command[] =>
  (editor.inReadingView ? rowsForReading(editor) : rowsOf(editor)).map(commandOf);

/** The editor's command of a title, or else the app's, for a button or a menu that offers it. */
export function commandNamed(editor: EditorState, name: Message, value = ''): Command {
  const row = [...rowsOf(editor), backToEditing(editor)].find(
    ([title, , , , options]) => title === name && (options?.value ?? '') === value,
  );
  return row ? commandOf(row) : commands.all.find(({ title }) => title === t(name))!;
}

export const PANEL_TITLES = {
  outline: 'Outline',
  search: 'Search',
  names: 'Index of names',
  remarks: 'Comments and emendations',
  handIn: 'Hand in',
  history: 'History',
  compare: 'Compare punctuation',
  merge: 'Merge',
  variants: 'Variant readings',
  parallels: 'Other books',
  scan: 'Page scan',
  analysis: 'Classify the selection',
  style: 'House style',
  legend: 'Legend',
} as const satisfies Record<Panel, Message>;
