import { chanceOf, weigh, type Layers } from '../../core/structure/weights';
import { random, shuffled } from './examples';

export interface Example {
  readonly features: readonly number[];
  readonly is: boolean;
}

export function sumOf(weights: Float32Array, features: readonly number[]): number {
  let sum = 0;
  for (const feature of features) sum += weights[feature & (weights.length - 1)]!;
  return sum;
}

/** Logistic regression on hashed features, by AdaGrad. */
export function fitTable(examples: readonly Example[], bits: number, rate: number): Float32Array {
  const weights = new Float32Array(2 ** bits);
  const squares = new Float32Array(2 ** bits).fill(1);
  const order = shuffled(examples);
  for (let epoch = 0; epoch < 3; epoch++)
    for (const { features, is } of order) {
      const error = chanceOf(sumOf(weights, features)) - Number(is);
      for (const feature of features) {
        const at = feature & (weights.length - 1);
        weights[at]! -= (rate * error) / Math.sqrt((squares[at]! += error * error));
      }
    }
  return weights;
}

const HIDDEN = 24;
const EPOCHS = 8;

/** Gradient descent at a falling rate, with a logistic loss on each output. */
export function fitLayers(examples: readonly { inputs: number[]; targets: number[] }[]): Layers {
  const rows = (count: number, width: number): number[][] =>
    Array.from({ length: count }, () =>
      Array.from({ length: width + 1 }, () => (random() - 0.5) * 0.3),
    );
  const hidden = rows(HIDDEN, examples[0]!.inputs.length);
  const output = rows(examples[0]!.targets.length, HIDDEN);
  const descend = (row: number[], inputs: readonly number[], step: number): void => {
    for (let at = 0; at < inputs.length; at++) row[at]! -= step * inputs[at]!;
    row[inputs.length]! -= step;
  };
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = 0.01 * (1 - epoch / EPOCHS) ** 2;
    for (const { inputs, targets } of shuffled(examples)) {
      const active = hidden.map((row) => Math.max(weigh(row, inputs), 0));
      const errors = output.map((row, nth) => chanceOf(weigh(row, active)) - targets[nth]!);
      hidden.forEach((row, unit) => {
        if (active[unit] === 0) return;
        const error = errors.reduce((sum, each, nth) => sum + each * output[nth]![unit]!, 0);
        descend(row, inputs, rate * error);
      });
      output.forEach((row, nth) => descend(row, active, rate * errors[nth]!));
    }
  }
  const rounded = (layer: number[][]): number[][] =>
    layer.map((row) => row.map((weight) => Number(weight.toFixed(3))));
  return { hidden: rounded(hidden), output: rounded(output) };
}
