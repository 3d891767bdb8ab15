// The context menu: what can be done to the gap at the cursor, or to the selection.
import { marksAt } from '../../../core/marks/proof';
import { LAYERS } from '../../../core/text/layers';
import { pairKind, stopOf, STOPS, type Mark } from '../../../core/text/marks';
import { t, type Message } from '../../shell/words';
import { OTHER_MARKS } from '../commands';
import { moverOf, removeMark } from '../deciding';
import { aimedLine, aimedName } from '../naming';
import type { EditorState } from '../state.svelte';
import { items, type Item, type Line } from './lines';

const marksToEnter = (marks: readonly string[]): Item[] =>
  marks.map((mark) => ({ title: 'Insert {0}', value: mark, label: mark }));

const moving = (heading: string, back: Message, on: Message): Line => ({
  heading,
  row: [
    { title: back, label: t('Backward'), repeats: true },
    { title: on, label: t('Forward'), repeats: true },
  ],
});

const remarks = (): Line[] => items('Emend…', 'Comment…', 'Flag a query');

const otherBooks = (editor: EditorState): Line => ({
  heading: t('Other books'),
  lines: [
    {
      title: 'Other books',
      label: t('See how other books have it'),
      run: () => (editor.panel = 'parallels'),
    },
    ...items('Take the source’s marks', 'Record the source’s reading (他校)'),
    ...items('Adopt the source’s reading', 'Next parallel', 'Previous parallel'),
  ],
});

const layers = (): Line[] => [
  ...LAYERS.map((value): Item => ({ title: 'Layer: {0}', value })),
  ...items('No layer'),
];

function forName(editor: EditorState): Line[] {
  const aim = aimedName(editor);
  if (!aim) return [];
  const accepting: Item = { title: 'Accept', label: t('Accept the name {0}', aim.text) };
  return [
    ...(aim.name.state === 'confirmed' ? [] : [accepting]),
    { title: 'Delete the mark', label: t('Not a name') },
  ];
}

function forLine(editor: EditorState): Line[] {
  const aim = aimedLine(editor);
  if (!aim) return [];
  const near = ['Move the mark back', 'Move the mark on'] as const;
  const far = ['Move the paired mark back', 'Move the paired mark on'] as const;
  const [start, end] = aim.end === 'from' ? [near, far] : [far, near];
  return [
    moving(t('Move its start'), start[0], start[1]),
    moving(t('Move its end'), end[0], end[1]),
    'rule',
  ];
}

function movingMark(editor: EditorState, mark: Mark): Line {
  const move = moverOf(editor, mark);
  const [back, on] = pairKind(mark)
    ? (['Move the paired mark back', 'Move the paired mark on'] as const)
    : (['Move the mark back', 'Move the mark on'] as const);
  return {
    heading: t('Move {0}', mark),
    row: [
      { title: back, label: t('Backward'), repeats: true, run: () => move(-1) },
      { title: on, label: t('Forward'), repeats: true, run: () => move(1) },
    ],
  };
}

function forMarks(editor: EditorState): Line[] {
  const { spot } = editor;
  const placed = spot ? marksAt(spot.segment, spot.gap) : [];
  const marks = [...new Set(placed.map(({ mark }) => mark))];
  const deleting: Item = {
    title: 'Delete the mark',
    run: () => removeMark(editor, stopOf(placed) ? 'stop' : 'any'),
  };
  return [
    ...(marks.some((mark) => !pairKind(mark)) ? [deleting] : []),
    ...(marks.some(pairKind) ? items('Delete the pair') : []),
    ...marks.map((mark) => movingMark(editor, mark)),
  ];
}

function forGap(editor: EditorState): Line[] {
  const name = forName(editor);
  return [
    { row: [...marksToEnter(STOPS), { title: 'No stop here', label: t('none') }] },
    { row: marksToEnter(OTHER_MARKS.map(({ mark }) => mark)) },
    'rule',
    ...(name.length > 0 ? name : [...items('Accept'), ...forMarks(editor), 'rule' as const]),
    ...forLine(editor),
    ...items('Accept the sentence', 'Accept the passage'),
    'rule',
    ...remarks(),
    otherBooks(editor),
    {
      heading: t('This paragraph'),
      lines: [
        ...items('Split the paragraph here', 'Join to the paragraph before'),
        ...items('Heading or paragraph', 'Note or main text'),
        'rule',
        ...layers(),
      ],
    },
  ];
}

const forSelection = (editor: EditorState): Line[] => [
  ...forName(editor),
  ...forLine(editor),
  ...items('Quote the selection', 'Put 《》 on the selection'),
  ...items('Underline a name (專名線)', 'Underline a title (書名線)'),
  'rule',
  ...remarks(),
  ...items('Note or main text'),
  { heading: t('Layer'), lines: layers() },
  otherBooks(editor),
  'rule',
  ...items('Copy the selection', 'Classify the selection'),
];

export function linesAtCursor(editor: EditorState): Line[] {
  const hasSelection = editor.selected.length > 0;
  if (!editor.inReadingView) return hasSelection ? forSelection(editor) : forGap(editor);
  return [
    ...(hasSelection ? items('Copy the selection') : []),
    { title: 'Reading view', label: t('Edit here') },
  ];
}
