// What is kept of a reference: its words and marks, in pieces that each read on without a break.
import { spell } from '../marks/excerpt';
import { sourceGap, type Passage } from '../text/book';
import { resolved } from '../text/entities';
import { sides, stopOf } from '../text/marks';
import { foldedTitle } from './naming';
import { PARAGRAPH_END } from './shelf';

export interface Piece {
  readonly work: string;
  readonly section: string | null;
  readonly punctuated: boolean;
  readonly units: readonly string[];
  /** For each gap, so one more than the units. */
  readonly marks: readonly string[];
}

/** A passage this long with no stop was left bare, whatever its neighbours have. */
const LONGEST_CLAUSE = 24;

const hasStop = ({ gaps }: Passage): boolean =>
  [...gaps.values()].some(({ marks }) => stopOf(marks));

function pieceOf(passages: readonly Passage[]): Pick<Piece, 'units' | 'marks'> {
  const [units, marks] = [[] as string[], ['']];
  for (const passage of passages) {
    const first = units.length;
    for (const unit of passage.units) {
      units.push(resolved(unit));
      marks.push('');
    }
    for (const [gap, source] of passage.gaps) marks[first + gap] += spell(source.marks);
    marks[units.length] += PARAGRAPH_END;
  }
  return { units, marks };
}

/** The main text reads on over its notes and from paragraph to paragraph. Each note is a piece. */
function* piecesOfSection(passages: readonly Passage[], where: Pick<Piece, 'work' | 'section'>) {
  const [main, notes] = [false, true].map((isNote) =>
    passages.filter(({ kind }) => (kind === 'note') === isNote),
  ) as [Passage[], Passage[]];
  const judging = (some: readonly Passage[]) => {
    const isMarked = some.some(hasStop);
    return (one: Passage) => isMarked && (one.units.length < LONGEST_CLAUSE || hasStop(one));
  };
  const states = main.map(judging(main));
  for (let from = 0, to = 1; from < main.length; to++) {
    if (states[to] === states[from]) continue;
    yield { ...where, punctuated: states[from]!, ...pieceOf(main.slice(from, to)) };
    from = to;
  }
  const isPunctuated = judging(notes);
  for (const note of notes) yield { ...where, punctuated: isPunctuated(note), ...pieceOf([note]) };
}

/** A heading as it is cited: 學而 for 論語-學而, and nothing for the work's own title. */
export function sectionOf(heading: Passage, work: string): string | null {
  const parts = heading.units.map((unit, gap) => {
    const { marks, between } = sourceGap(heading, gap);
    return (
      (gap > 0 ? spell(sides(marks)[0].filter(({ mark }) => mark === '·')) + between : '') + unit
    );
  });
  const size = [...work].length;
  const own =
    foldedTitle(parts.slice(0, size).join('')) === foldedTitle(work) ? parts.slice(size) : parts;
  return (
    own
      .join('')
      .replace(/^[\s·/-]+/, '')
      .replace(/\s*[/-]\s*/g, '·')
      .trim() || null
  );
}

/** A long text with no headings is not held whole. */
const MOST_PASSAGES = 2000;

/** `opening` is the section that the text begins in. */
export function* piecesOf(
  paragraphs: Iterable<readonly Passage[]>,
  work: string,
  opening: string | null = null,
): Generator<Piece> {
  let [section, held] = [opening, [] as Passage[]];
  for (const paragraph of paragraphs) {
    const first = paragraph[0]!;
    const isHeading = first.kind === 'heading' && first.level !== null;
    if (isHeading || held.length > MOST_PASSAGES) {
      yield* piecesOfSection(held, { work, section });
      held = [];
    }
    if (isHeading) section = sectionOf(first, work) ?? opening;
    for (const passage of paragraph) if (passage.kind !== 'heading') held.push(passage);
  }
  yield* piecesOfSection(held, { work, section });
}
