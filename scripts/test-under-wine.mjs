// Runs test files on Windows's Node: node scripts/test-under-wine.mjs LAUNCHER FILE...
// LAUNCHER is a program that runs that Node under Wine. The app must have been built.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import { build } from 'esbuild';

const [launcher, ...files] = process.argv.slice(2);
const RUNNER = resolve('test/support/node-test.ts');

/** Each file keeps its own `__dirname`, and the tests get Node's runner in place of vitest's. */
const asUnbundled = {
  name: 'as-unbundled',
  setup(bundler) {
    bundler.onResolve({ filter: /^vitest$/ }, ({ importer }) =>
      importer === RUNNER ? { external: true } : { path: RUNNER },
    );
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const folder = `require('node:path').resolve(${JSON.stringify(relative('.', dirname(path)))})`;
      return { loader: 'ts', contents: readFileSync(path, 'utf8').replaceAll('__dirname', folder) };
    });
  },
};

for (const file of files) {
  const outfile = `node_modules/.cache/wine/${basename(file, '.ts')}.mjs`;
  await build({
    stdin: { contents: `import './test/setup'; import './${file}';`, resolveDir: '.' },
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    mainFields: ['module', 'main'],
    external: ['onnxruntime-node', 'better-sqlite3', 'esbuild'],
    banner: {
      js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);",
    },
    plugins: [asUnbundled],
  });
  const { status } = spawnSync(launcher, ['--test-reporter=spec', outfile], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
