// An export of some 卷 of a book.
import type { BookState } from '../../core/edits/book-state';
import { rangeTitle } from '../../core/edits/volumes';
import type { Proof } from '../../core/marks/proof';
import { Refusal } from '../../core/messages/refusal';
import type { Address, Stretch } from '../../core/text/address';

/** Some 卷 in a row. */
export interface Range extends Stretch<Address> {
  readonly title: string;
  /** The book's files that it lies in, from the first to after the last. */
  readonly files: Stretch;
  /** Whether it begins or ends within a file. */
  readonly cutsFile: boolean;
}

/** The 卷 that have any address of a stretch. */
export function rangeOver(state: BookState, stretch: Stretch<Address>): Range {
  const { volumes } = state;
  const { from, to } = { from: volumes.at(stretch.from).from, to: volumes.at(stretch.to).to };
  const blocks = state.blocksOver({ from, to });
  const [first, last] = [blocks[0]!, blocks.at(-1)!];
  const fileOf = (block: number): number | undefined => state.blocks[block]?.passages[0]!.file;
  return {
    ...{ from, to },
    title: rangeTitle(volumes.all.filter((volume) => from <= volume.from && volume.from <= to)),
    files: { from: fileOf(first)!, to: fileOf(last)! + 1 },
    cutsFile: fileOf(first - 1) === fileOf(first) || fileOf(last + 1) === fileOf(last),
  };
}

/** The name of an export, without its extension. */
export const stemOf = (title: string, range: Range | undefined): string =>
  range ? `${title} ${range.title}` : title;

export const filesIn = <T>(files: readonly T[], range: Range | undefined): T[] =>
  files.slice(range?.files.from, range?.files.to);

export function refuseIfCut({ cutsFile, title }: Range): void {
  if (cutsFile)
    throw new Refusal(
      '{0}: it is part of a file, and the source’s own format writes whole files; choose another format',
      title,
    );
}

/** The proof as it is in a list of files that lacks the first so many. */
export const afterFiles = (proof: Proof, skipped: number): Proof => ({
  ...proof,
  passage: { ...proof.passage, file: proof.passage.file - skipped },
  base: proof.base && afterFiles(proof.base, skipped),
});
