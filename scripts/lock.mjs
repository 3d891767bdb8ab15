// npm 10 ignores `allowScripts`, and goes by the lock file. So the lock is made to say that the denied
// packages have nothing to run: no CUDA download, and no node-gyp. npm calls this after changing it.
import { readFileSync, writeFileSync } from 'node:fs';

const { allowScripts } = JSON.parse(readFileSync('package.json', 'utf8'));
const before = readFileSync('package-lock.json', 'utf8');
const lock = JSON.parse(before);
const denied = Object.entries(lock.packages)
  .filter(([path]) => allowScripts[path.split('node_modules/').at(-1)] === false)
  .map(([, entry]) => entry);

if (denied.some((entry) => entry.hasInstallScript || entry.gypfile !== false)) {
  for (const entry of denied) Object.assign(entry, { hasInstallScript: undefined, gypfile: false });
  writeFileSync('package-lock.json', `${JSON.stringify(lock, null, 2)}\n`);
}
