// The part of vitest that the tests use, over Node's own runner. Vitest's compiler does not load under Wine.
import * as node from 'node:test';
import { format } from 'node:util';

export { expect, vi } from 'vitest';
export const afterAll = node.after;

let current: node.TestContext;
export const onTestFinished = (tidy) => current.after(tidy);

function withModifiers(define) {
  const skipIf =
    (skip) =>
    (name, ...rest) =>
      define(name, rest.at(-1), Boolean(skip));
  const each = (cases) => (name, run) => {
    for (const values of cases.map((one) => [one].flat())) {
      const shown = values.slice(0, name.split('%').length - 1);
      define(format(name, ...shown), () => run(...values), false);
    }
  };
  return Object.assign(skipIf(false), { skipIf, runIf: (wanted) => skipIf(!wanted), each });
}

export const describe = withModifiers((name, run, skip) => node.describe(name, { skip }, run));
export const test = withModifiers((name, run, skip) =>
  node.test(name, { skip, timeout: 120_000 }, (context) => ((current = context), run(context))),
);
