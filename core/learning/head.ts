// A correction to the network's last layer: it is added to the logits of the stops.
import { LABELS } from '../marks/proof';

/** What the network said of one confirmed gap. */
export interface Example {
  readonly tokens: Int32Array;
  readonly gap: number;
  readonly chances: Float32Array;
  readonly hidden: Float32Array;
  readonly label: number;
}

/** For each label, a weight for each hidden feature and then a bias. */
export type Head = Float32Array;

/** Corrects one gap's chances in place. */
export function correct(head: Head, chances: Float32Array, hidden: Float32Array): void {
  const width = hidden.length;
  let total = 0;
  for (let label = 0; label < LABELS; label++) {
    const row = label * (width + 1);
    let shift = head[row + width]!;
    for (let at = 0; at < width; at++) shift += head[row + at]! * hidden[at]!;
    total += chances[label]! *= Math.exp(Math.min(shift, 30));
  }
  for (let label = 0; label < LABELS; label++) chances[label]! /= total;
}

const [BATCH, EPOCHS, RATE] = [128, 12, 0.004];
/** How many examples' worth of pull holds the weights, and the biases, at zero. */
const [WEIGHT_PULL, BIAS_PULL] = [800, 100];

/** Minimises cross-entropy plus the pulls, by Adam with a rate that falls to zero. Yields after each epoch. */
export function* fitHead(examples: readonly Example[]): Generator<void, Head> {
  const width = examples[0]!.hidden.length;
  const [head, gradient, mean, square] = Array.from(
    { length: 4 },
    () => new Float32Array(LABELS * (width + 1)),
  ) as [Head, Head, Head, Head];
  const chances = new Float32Array(LABELS);
  const batches = Math.ceil(examples.length / BATCH);
  for (let step = 1; step <= EPOCHS * batches; step++) {
    // Each batch strides over the whole text, and so needs no shuffle.
    for (let at = step % batches; at < examples.length; at += batches) {
      const { hidden, label: gold } = examples[at]!;
      chances.set(examples[at]!.chances);
      correct(head, chances, hidden);
      for (let label = 0; label < LABELS; label++) {
        const [error, row] = [chances[label]! - Number(label === gold), label * (width + 1)];
        if (Math.abs(error) < 1e-3) continue;
        for (let feature = 0; feature < width; feature++)
          gradient[row + feature]! += error * hidden[feature]!;
        gradient[row + width]! += error;
      }
    }
    const size =
      (RATE * (1 - (step - 1) / (EPOCHS * batches)) * Math.sqrt(1 - 0.99 ** step)) /
      (1 - 0.9 ** step);
    for (let at = 0; at < head.length; at++) {
      const isBias = at % (width + 1) === width;
      const slope = gradient[at]! + (head[at]! * (isBias ? BIAS_PULL : WEIGHT_PULL)) / batches;
      mean[at] = 0.9 * mean[at]! + 0.1 * slope;
      square[at] = 0.99 * square[at]! + 0.01 * slope ** 2;
      head[at]! -= ((isBias ? 10 * size : size) * mean[at]!) / (Math.sqrt(square[at]!) + 1e-6);
    }
    gradient.fill(0);
    if (step % batches === 0) yield;
  }
  return head;
}
