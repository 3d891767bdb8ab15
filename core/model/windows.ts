/** The model reads tokens `from` to `to`, and its answers for `keepFrom` to `keepTo` are used. */
export interface Window {
  readonly from: number;
  readonly to: number;
  readonly keepFrom: number;
  readonly keepTo: number;
}

/**
 * The fewest windows, of about equal length, whose kept parts cover the tokens once. Each kept
 * token has `margin` others on either side, as far as the passage goes.
 */
export function windowsOf(length: number, size: number, margin: number): Window[] {
  const inner = length - 2 * margin;
  const count = length <= size ? 1 : Math.ceil(inner / (size - 2 * margin));
  const cut = (index: number): number =>
    index === 0 ? 0 : index === count ? length : margin + Math.floor((index * inner) / count);
  return Array.from({ length: count }, (_, index) => ({
    from: Math.max(cut(index) - margin, 0),
    to: Math.min(cut(index + 1) + margin, length),
    keepFrom: cut(index),
    keepTo: cut(index + 1),
  }));
}
