import {
  endsSentence,
  isCloser,
  isOpener,
  isStop,
  pairKind,
  stopOf,
  type Mark,
} from '../text/marks';

type Marked = { readonly mark: Mark };

/** Follows a passage's quotes, gap by gap, to put each stop on the proper side of them. */
export class Quotations {
  /** `open` has, for each quote still open, outermost first, whether a colon introduced it. */
  constructor(private readonly open: boolean[] = []) {}

  /** Moves past a gap. */
  pass(marks: readonly Marked[]): void {
    for (const { mark } of marks)
      if (pairKind(mark) !== 'quote') continue;
      else if (isOpener(mark)) this.open.push(stopOf(marks) === '：');
      else this.open.pop();
  }

  /**
   * The next gap's marks with `stop` in place of any that it has. A sentence ends inside a quote
   * that a colon introduced, and every other stop follows the closers.
   */
  withStop<T extends Marked>(marks: readonly T[], stop: T): T[] {
    if (marks.length === 0) return [stop];
    const others = marks.filter(({ mark }) => !isStop(mark));
    let depth = this.open.length;
    const before = others.findIndex(({ mark }) => {
      if (isOpener(mark)) return true;
      if (!isCloser(mark) || pairKind(mark) !== 'quote') return false;
      // A closer with no opener here ends a speech that began in an earlier paragraph.
      return (this.open[--depth] ?? true) && endsSentence(stop.mark);
    });
    others.splice(before < 0 ? others.length : before, 0, stop);
    return others;
  }
}
