// Starts the desktop app or, where Electron's binary cannot be had, serves it to the browser.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

const books = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? '.', path));

function command() {
  // The package downloads its binary on first use, and prints a stack trace if it cannot.
  const fetched = spawnSync(process.execPath, ['-e', 'require("electron")'], {
    stdio: ['ignore', 'inherit', 'ignore'],
  });
  if (fetched.status !== 0) {
    console.error('Electron could not be downloaded, so Judou is served to your browser instead.');
    return [process.execPath, ['dist/judou.cjs', 'serve', ...books.slice(0, 1)]];
  }
  // Chromium's sandbox refuses to start as root.
  const switches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return [createRequire(import.meta.url)('electron'), [...switches, '.', ...books]];
}

process.exitCode = spawnSync(...command(), { stdio: 'inherit' }).status ?? 0;
