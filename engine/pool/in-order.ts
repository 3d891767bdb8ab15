export interface Lookahead<T> {
  /** How much may be under way besides the item whose result is next. At 0, one is done at a time. */
  readonly ahead: number;
  readonly sizeOf?: (item: T) => number;
}

/** The result of `work` on each item, in the items' order, with later items begun meanwhile. */
export async function* inOrder<T, R>(
  items: Iterable<T>,
  work: (item: T) => Promise<R>,
  { ahead, sizeOf = () => 1 }: Lookahead<T>,
): AsyncGenerator<R> {
  const begun: { result: Promise<R>; size: number }[] = [];
  let underWay = 0;
  const takeNext = (): Promise<R> => {
    underWay -= begun[0]!.size;
    return begun.shift()!.result;
  };
  for (const item of items) {
    const [result, size] = [work(item), sizeOf(item)];
    // A failure is thrown in its turn, or not at all if the caller stops sooner.
    result.catch(() => undefined);
    begun.push({ result, size });
    underWay += size;
    while (begun.length > 0 && underWay - begun[0]!.size >= ahead) yield await takeNext();
  }
  while (begun.length > 0) yield await takeNext();
}
