/** A hash with one more number taken in. The models' tables are keyed by it, so it never changes. */
export function hashWith(hash: number, token: number): number {
  const mixed = Math.imul((hash + token) | 0, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** Of the `order` numbers from `start`. */
export function hashOf(tokens: Int32Array, start: number, order: number): number {
  let hash = 0;
  for (let at = start; at < start + order; at++) hash = hashWith(hash, tokens[at]!);
  return hash >>> 0;
}
