// Sets one paragraph as a printed page has it, with the emendations made or shown.
import { quoteIn } from '../../core/marks/style';
import { changesNothing, lineOf, type Run, type Underline } from '../../core/marks/typeset';
import type { Passage } from '../../core/text/book';
import type { Layer } from '../../core/text/layers';
import type { Mark } from '../../core/text/marks';
import type { Layout } from './writer';

type Of<Kind extends Run['kind']> = Extract<Run, { kind: Kind }>;

export type Inline =
  | (Of<'text'> & { readonly role?: 'deleted' | 'supplied' | 'mark'; readonly mark?: Mark })
  | Of<'comment' | 'page' | 'reference'>
  | {
      readonly kind: 'note';
      readonly passage: Passage;
      readonly layer?: Layer;
      readonly inlines: readonly Inline[];
    }
  /** The number of a note that follows the paragraph. */
  | { readonly kind: 'callout'; readonly number: number };

/** The inlines of a reading, between 〔 and 〕. */
function asSupplied(inlines: readonly Inline[], underline?: Underline): Inline[] {
  const bracket = (text: string): Inline => ({ kind: 'text', text, underline });
  const all: Inline[] = [];
  for (const inline of [bracket('〔'), ...inlines, bracket('〕')]) {
    const last = all.at(-1);
    if (inline.kind !== 'text' || inline.role) all.push(inline);
    else if (
      last?.kind === 'text' &&
      last.role === 'supplied' &&
      last.underline === inline.underline
    )
      all[all.length - 1] = { ...last, text: last.text + inline.text };
    else all.push({ ...inline, role: 'supplied' });
  }
  return all;
}

function emended(run: Of<'emendation'>, layout: Layout, underline?: Underline): Inline[] {
  const { remark } = run;
  const reading = inlinesOf(run.runs, layout);
  const whole = remark.stored.kind === 'emendation' ? remark.stored : remark;
  const isMade = whole.silent || (layout.emendations === 'made' && whole.collation !== '');
  if (isMade || changesNothing(run)) return reading;
  const deleted: Inline[] = [
    { kind: 'text', text: '（', role: 'deleted' },
    { kind: 'text', text: remark.replaced ?? '', role: 'deleted', underline },
    { kind: 'text', text: '）', role: 'deleted' },
  ];
  return [
    ...(remark.replaced ? deleted : []),
    ...(remark.reading ? asSupplied(reading, underline) : reading),
  ];
}

export const inlinesOf = (runs: readonly Run[], layout: Layout): Inline[] =>
  runs.flatMap((run, at): Inline | Inline[] => {
    switch (run.kind) {
      case 'mark': {
        const text = layout.vertical ? quoteIn('corner', run.placed.mark) : run.spelling;
        return { kind: 'text', text, role: 'mark', mark: run.placed.mark };
      }
      case 'note': {
        const inlines = inlinesOf(run.runs, layout);
        return inlines.length > 0
          ? { kind: 'note', passage: run.passage, layer: run.layer, inlines }
          : [];
      }
      case 'emendation':
        return emended(run, layout, lineOf(run, runs[at - 1], runs[at + 1]));
      case 'variant':
        return [];
      case 'pause':
        // 過片 is a gap of two characters.
        return run.pause === 'stanza' ? { kind: 'text', text: '\u3000\u3000', role: 'mark' } : [];
      default:
        return run;
    }
  });
