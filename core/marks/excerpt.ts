import { marksAt, type Marked } from './proof';

export const spell = (marks: readonly { readonly mark: string }[]): string =>
  marks.map(({ mark }) => mark).join('');

/** Units `from` to `to` with the marks between them, but not those at either end. */
export function excerpt(proof: Marked, from: number, to: number): string {
  const { units } = proof.passage;
  let text = '';
  for (let unit = Math.max(from, 0); unit < Math.min(to, units.length); unit++)
    text += (text && spell(marksAt(proof, unit))) + units[unit]!;
  return text;
}

export interface Context {
  readonly before: string;
  readonly after: string;
}

const REACH = 10;

/** The punctuated text on either side of a gap. */
export const contextOf = (proof: Marked, gap: number): Context => ({
  before: excerpt(proof, gap - REACH, gap),
  after: excerpt(proof, gap, gap + REACH),
});

/** The page on which a gap lies. */
export function pageAt({ passage }: Pick<Marked, 'passage'>, gap: number): string | null {
  let { page } = passage;
  let latest = -1;
  for (const [at, source] of passage.gaps)
    if (source.page && at < gap && at > latest) [page, latest] = [source.page, at];
  return page;
}

/** What a gap is cited by: the head of its line in the canon, or else its page. */
export function citedAt(proof: Pick<Marked, 'passage'>, gap: number): string | null {
  let { line } = proof.passage;
  let latest = -1;
  for (const [at, source] of proof.passage.gaps)
    if (source.line && at < gap && at > latest) [line, latest] = [source.line, at];
  return line ?? pageAt(proof, gap);
}
