/** Consecutive items, in groups that each just reach a size, so that each is one worker's task. */
export function sharesOf<T>(items: readonly T[], sizeOf: (item: T) => number, size: number): T[][] {
  const shares: T[][] = [];
  let room = 0;
  for (const item of items) {
    if (room <= 0) {
      shares.push([]);
      room = size;
    }
    shares.at(-1)!.push(item);
    room -= sizeOf(item);
  }
  return shares;
}
