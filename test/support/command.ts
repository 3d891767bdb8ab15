import { spawn, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ROOT } from './files';

export const COMMAND = join(ROOT, 'dist', 'judou.cjs');

const argumentsOf = (call) => [COMMAND, ...(Array.isArray(call) ? call : call.split(' '))];

/** Runs the built command. */
export const judou = (call, options = {}) =>
  spawnSync(process.execPath, argumentsOf(call), {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    ...options,
  });

export const launch = (call, options = {}) => spawn(process.execPath, argumentsOf(call), options);

/** The output of a call that must succeed. */
export function output(call, options = {}) {
  const { status, stdout, stderr } = judou(call, options);
  expect(status, stderr).toBe(0);
  return stdout;
}

/** The message of a call that must fail, with no stack trace and no output. */
export function refusal(call, options = {}, wanted = 1) {
  const { status, stdout, stderr } = judou(call, options);
  expect({ status, stdout }, stderr).toEqual({ status: wanted, stdout: '' });
  expect(stderr).not.toMatch(/^\s+at /m);
  return stderr;
}
