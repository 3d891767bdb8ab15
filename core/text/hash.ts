/** Of the `order` numbers from `start`. The models' tables are keyed by it, so it never changes. */
export function hashOf(tokens: Int32Array, start: number, order: number): number {
  let hash = 0;
  for (let at = start; at < start + order; at++) {
    hash = Math.imul(hash + tokens[at]!, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash >>> 0;
}
