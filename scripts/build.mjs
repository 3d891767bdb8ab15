// Bundles everything into dist/. All but the window is CommonJS that Node 18 can run, as Electron 25's does.
import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'esbuild';
import { writeLicences } from './licences.mjs';

const parts = process.argv.slice(2);
const wanted = (part) => parts.length === 0 || parts.includes(part);

/** Large packages that few runs need. Each has a bundle of its own, which is not parsed until then. */
const SELDOM_NEEDED = ['docx', 'jschardet'];
const seldomNeeded = {
  name: 'seldom-needed',
  setup: (bundler) =>
    bundler.onResolve({ filter: new RegExp(`^(${SELDOM_NEEDED.join('|')})$`) }, ({ path }) => ({
      path: `./${path}.cjs`,
      external: true,
    })),
};

if (wanted('node')) {
  const common = {
    bundle: true,
    platform: 'node',
    format: 'cjs',
    mainFields: ['module', 'main'],
    target: 'node18',
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    external: ['electron', 'onnxruntime-node', 'better-sqlite3'],
    supported: { 'dynamic-import': false },
    logLevel: 'warning',
    metafile: true,
  };
  const command = await build({
    ...common,
    plugins: [seldomNeeded],
    entryPoints: { judou: 'cli/main.ts' },
    banner: { js: '#!/usr/bin/env node' },
  });
  const hosts = await build({
    ...common,
    plugins: [seldomNeeded],
    entryPoints: {
      index: 'engine/index.ts',
      inference: 'engine/inference-process.ts',
      'electron-main': 'electron/main/main.ts',
      'electron-engine': 'electron/workers/engine.ts',
      'electron-inference': 'electron/workers/inference.ts',
      preload: 'electron/preload/preload.ts',
    },
  });
  const packages = await build({
    ...common,
    entryPoints: Object.fromEntries(SELDOM_NEEDED.map((name) => [name, name])),
  });
  chmodSync('dist/judou.cjs', 0o755);
  writeLicences([command.metafile, hosts.metafile, packages.metafile], 'dist/licences.md');
  if (parts.includes('bench'))
    await build({
      ...common,
      entryPoints: ['bench/main.ts', 'bench/probe.ts'],
      outdir: 'dist-bench',
      external: [...common.external, '@playwright/test'],
    });
}
if (wanted('window')) await (await import('vite')).build({ logLevel: 'warn' });
if (wanted('types'))
  execFileSync(
    process.execPath,
    [createRequire(import.meta.url).resolve('typescript/bin/tsc'), '-p', 'tsconfig.types.json'],
    { stdio: 'inherit' },
  );
