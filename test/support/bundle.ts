import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT } from './files';

/** Builds a program of `test/support` for a process of its own, and returns its path. */
export function bundled(name) {
  const outfile = join(ROOT, 'node_modules', '.cache', `${name}.cjs`);
  buildSync({
    entryPoints: [join(ROOT, 'test', 'support', `${name}.ts`)],
    outfile,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    external: ['better-sqlite3', 'onnxruntime-node'],
    supported: { 'dynamic-import': false },
  });
  return outfile;
}
