// Bundles everything into dist/. All but the window is CommonJS that Node 18 can run, as Electron 25's does.
import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { writeLicences } from './licences.mjs';

const { resolve } = createRequire(import.meta.url);
const parts = process.argv.slice(2);
const wanted = (part) => parts.length === 0 || parts.includes(part);

/** The decoders of scans, with their WebAssembly. Only their CommonJS builds can be bundled as CommonJS. */
const DECODERS = { '@embedpdf/pdfium': 'pdfium.wasm', '@imagemagick/magick-wasm': 'magick.wasm' };
/** Large packages that few runs need. Each has a bundle of its own, which is not parsed until then. */
const SELDOM_NEEDED = ['docx', 'jschardet', 'onnx-proto', 'yaml', ...Object.keys(DECODERS)];
const seldomNeeded = {
  name: 'seldom-needed',
  setup: (bundler) =>
    bundler.onResolve({ filter: new RegExp(`^(${SELDOM_NEEDED.join('|')})$`) }, ({ path }) => ({
      path: `./${basename(path)}.cjs`,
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
    entryPoints: Object.fromEntries(
      SELDOM_NEEDED.map((name) => [basename(name), name in DECODERS ? resolve(name) : name]),
    ),
  });
  for (const [name, file] of Object.entries(DECODERS))
    copyFileSync(resolve(`${name}/${file}`), `dist/${file}`);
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
  execFileSync(process.execPath, [resolve('typescript/bin/tsc'), '-p', 'tsconfig.types.json'], {
    stdio: 'inherit',
  });
