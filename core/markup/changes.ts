// Reads the changed cells as changes to the passages' words and marks.
//
// Each run of changed cells is first given to a passage, or found to have no place in any. Whatever lies
// between two units of a passage that both stayed is then one site, with its old units and marks and its
// new ones. A reader may retype a clause to change one mark, so the two sides of a site are aligned
// again, and only what differs is a change.
import { hunksOf } from '../text/align';
import type { Stretch } from '../text/address';
import type { Mark } from '../text/marks';
import { scan } from '../text/pieces';
import { wordsOf } from '../text/typed';
import type { Cell } from './cells';
import { BREAK, isText, type Printed, type Signature } from './printed';
import { spelt, unplacedChange, type Unplaced } from './unplaced';

/** `from` and `to` are gaps of a printed passage. */
export interface Rewording extends Stretch {
  readonly passage: number;
  readonly was: readonly string[];
  readonly words: readonly string[];
  /** Supplied words stand after the marks or notes of their gap. */
  readonly late: boolean;
  readonly by: Signature;
}

/** A gap that has marks or had some, or all the gaps of a rewording that changed their number. */
export interface Marking extends Stretch {
  readonly passage: number;
  /** For each old gap, and for each new one. */
  readonly was: readonly (readonly Mark[])[];
  readonly marks: readonly (readonly Mark[])[];
  readonly rewording?: Rewording;
  /** Absent where the marks are as they were printed. */
  readonly by?: Signature;
}

/** The first two are in order within each passage. */
export interface Changes {
  readonly rewordings: Rewording[];
  readonly markings: Marking[];
  readonly unplaced: Unplaced[];
}

interface Side {
  readonly units: string[];
  readonly marks: Mark[][];
  /** Who deleted or added each unit, and the marks of each gap. */
  readonly unitsBy: Signature[];
  readonly marksBy: (Signature | undefined)[];
}

interface Site {
  readonly from: number;
  readonly old: Side;
  readonly made: Side;
  followsNote?: boolean;
}

const newSide = (): Side => ({ units: [], marks: [[]], unitsBy: [], marksBy: [] });

function addUnit(side: Side, unit: string, by: Signature): void {
  side.units.push(unit);
  side.unitsBy.push(by);
  side.marks.push([]);
}

function addMark(side: Side, mark: Mark, by?: Signature): void {
  side.marks.at(-1)!.push(mark);
  side.marksBy[side.units.length] ??= by;
}

/** Whether the marks stand where they stood, whatever became of the words between them. */
function keepsMarks(was: Marking['was'], marks: Marking['marks']): boolean {
  const isMarkedWithin = [was, marks].some((gaps) => gaps.slice(1, -1).flat().length > 0);
  if (isMarkedWithin || was.flat().join() !== marks.flat().join()) return false;
  if (was.length > 1) return marks.length === 1 || was[0]!.length === marks[0]!.length;
  // Supplied words stand before all the marks of their gap, or after them all.
  return [marks[0]!, marks.at(-1)!].some(({ length }) => length === was[0]!.length);
}

function differencesOf(old: readonly string[], made: readonly string[]) {
  if (old.length + made.length === 0) return [];
  const keys = (units: readonly string[]) => Int32Array.from(units, (unit) => unit.codePointAt(0)!);
  const same = (inOld: number, inMade: number): boolean => old[inOld] === made[inMade];
  return hunksOf({ a: keys(old), b: keys(made), same });
}

function addChangesOf({ from, old, made, followsNote }: Site, passage: number, changes: Changes) {
  let [inOld, inMade] = [0, 0];
  const passGaps = (oldTo: number, madeTo: number, rewording?: Rewording): void => {
    const [was, marks] = [old.marks.slice(inOld, oldTo + 1), made.marks.slice(inMade, madeTo + 1)];
    const by =
      made.marksBy.slice(inMade, madeTo + 1).find(Boolean) ??
      old.marksBy.slice(inOld, oldTo + 1).find(Boolean) ??
      made.unitsBy[0] ??
      old.unitsBy[0];
    changes.markings.push({
      ...{ passage, from: from + inOld, to: from + oldTo, was, marks, rewording },
      by: keepsMarks(was, marks) ? undefined : by,
    });
    [inOld, inMade] = [oldTo + 1, madeTo + 1];
  };
  for (const { aFrom, aTo, bFrom, bTo } of differencesOf(old.units, made.units)) {
    const rewording = {
      ...{ passage, from: from + aFrom, to: from + aTo },
      ...{ was: old.units.slice(aFrom, aTo), words: made.units.slice(bFrom, bTo) },
      late: made.marks[bFrom]!.length > 0 || (bFrom === 0 && followsNote === true),
      by: bFrom < bTo ? made.unitsBy[bFrom]! : old.unitsBy[aFrom]!,
    };
    changes.rewordings.push(rewording);
    while (inOld < aFrom) passGaps(inOld, inMade);
    if (aTo - aFrom !== bTo - bFrom) passGaps(aTo, bTo, rewording);
  }
  while (inOld <= old.units.length) passGaps(inOld, inMade);
}

/** The passage that words typed between two cells are in. At the edge of a note, their type tells. */
function passageTypedIn(cells: readonly Cell[], from: number, to: number): number | undefined {
  const nearest = (step: 1 | -1, wanted: (inNote: boolean) => boolean) => {
    for (let at = step > 0 ? to : from - 1; cells[at] && cells[at]!.text !== BREAK; at += step) {
      const { piece } = cells[at]!;
      if (isText(piece) && wanted(piece.inNote ?? false)) return piece;
    }
    return undefined;
  };
  const beside = [nearest(-1, () => true), nearest(1, () => true)];
  const note = cells[from]!.look?.inNote && beside.find((piece) => piece?.inNote);
  const isMain = (inNote: boolean): boolean => !inNote;
  return (note ?? nearest(-1, isMain) ?? nearest(1, isMain) ?? beside[0] ?? beside[1])?.passage;
}

/** Brackets and numbers in them are how a reader writes a remark into the line. */
const isPlain = (typed: string): boolean =>
  !/^\p{M}/u.test(typed) &&
  scan(typed, { start: 0, end: typed.length }).every(
    ({ kind }) => kind === 'text' || kind === 'mark',
  );

const isSpace = ({ text }: Cell): boolean => /\s/.test(text);

class ChangeReader {
  readonly changes: Changes = { rewordings: [], markings: [], unplaced: [] };
  /** By passage, what has come since its last unit that stayed. */
  private readonly sites = new Map<number, Site>();
  /** By passage, the gap after the last unit that stayed. */
  private readonly reached = new Map<number, number>();
  private lastPassage = 0;

  constructor(
    private readonly printed: Printed,
    private readonly cells: readonly Cell[],
  ) {}

  private siteIn(passage: number): Site {
    if (!this.sites.has(passage))
      this.sites.set(passage, {
        from: this.reached.get(passage) ?? 0,
        old: newSide(),
        made: newSide(),
      });
    return this.sites.get(passage)!;
  }

  private endSite(passage: number): void {
    // Marks that were not printed are still ends of pairs.
    const isMarked = this.printed.passages[passage]!.marks.has(this.reached.get(passage) ?? 0);
    if (isMarked || this.sites.has(passage))
      addChangesOf(this.siteIn(passage), passage, this.changes);
    this.sites.delete(passage);
  }

  private pass({ piece, part, continues }: Cell, deleted?: Signature): void {
    if (!isText(piece) || continues) return;
    const { passage, gap, mark, parts } = piece;
    this.lastPassage = passage;
    if (mark) {
      addMark(this.siteIn(passage).old, mark, deleted);
      if (!deleted) addMark(this.siteIn(passage).made, mark);
    } else if (deleted) addUnit(this.siteIn(passage).old, parts[part]!, deleted);
    else {
      this.endSite(passage);
      this.reached.set(passage, gap + part + 1);
    }
  }

  private type(passage: number, typed: readonly Cell[]): void {
    const site = this.siteIn(passage);
    site.followsNote ??= this.lastPassage > passage;
    for (let from = 0, to = 1; from < typed.length; from = to++) {
      const by = typed[from]!.added!;
      while (typed[to]?.added!.name === by.name) to++;
      const { units, marks } = wordsOf(spelt(typed.slice(from, to)));
      marks.forEach((own, gap) => {
        for (const mark of own) addMark(site.made, mark, by);
        if (gap < units.length) addUnit(site.made, units[gap]!, by);
      });
    }
  }

  private readRun(from: number, to: number): void {
    const { cells } = this;
    const run = cells.slice(from, to);
    const [old, added] = [run.filter(({ piece }) => piece), run.filter(({ deleted }) => !deleted)];
    const typed = added.filter((cell) => !isSpace(cell));
    const passages = new Set(old.flatMap(({ piece }) => (isText(piece) ? piece.passage : [])));
    const passage = [...passages][0] ?? passageTypedIn(cells, from, to);
    const others = run.filter((cell) => (cell.deleted ? !isText(cell.piece) : isSpace(cell)));
    const isSame = spelt(old) === spelt(added) && old.length + added.length === run.length;
    const cutsPart = old[0]?.continues || cells[to]?.continues;
    // New words among changed paragraphs, notes or numbers may be meant for any of them.
    const isMixed =
      wordsOf(spelt(typed)).units.length > 0 && (others.length > 0 || passages.size > 1);
    if (isSame || cutsPart || isMixed || passage === undefined || !isPlain(spelt(typed))) {
      if (!isSame) this.changes.unplaced.push(unplacedChange(cells, [from, to]));
      for (const cell of old) this.pass(cell);
      return;
    }
    for (const cell of old) this.pass(cell, cell.deleted);
    this.type(passage, typed);
    if (others.length > 0) this.changes.unplaced.push(unplacedChange(cells, [from, to], others));
  }

  read(): Changes {
    const { cells, printed } = this;
    const isChanged = (cell: Cell | undefined): boolean => Boolean(cell?.added ?? cell?.deleted);
    for (let from = 0, to = 1; from < cells.length; from = to++)
      if (isChanged(cells[from])) {
        while (isChanged(cells[to])) to++;
        this.readRun(from, to);
      } else this.pass(cells[from]!);
    printed.passages.forEach((_, passage) => this.endSite(passage));
    return this.changes;
  }
}

export const changesIn = (printed: Printed, cells: readonly Cell[]): Changes =>
  new ChangeReader(printed, cells).read();
