// electron-builder calls this once the app is laid out, and before it is signed.
import { copyFileSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { binariesIn, readBinary, REDISTRIBUTABLE, unmetImports } from './imports.mjs';

/** Copies beside a binary the parts of the C++ runtime that it imports, and what those import. */
function supply(path, runtime) {
  for (const name of readBinary(path).imports.filter((one) => REDISTRIBUTABLE.test(one))) {
    const [from, to] = [join(runtime, name), join(dirname(path), name)];
    if (existsSync(to) || !existsSync(from)) continue;
    copyFileSync(from, to);
    supply(to, runtime);
  }
}

/** Ships Microsoft's C++ runtime, which ONNX Runtime needs, and refuses a build that lacks any DLL. */
export default function afterPack({ electronPlatformName, appOutDir }) {
  if (electronPlatformName !== 'win32') return;
  const runtime = process.env.JUDOU_VC_RUNTIME ?? join(process.env.SystemRoot ?? '', 'System32');
  for (const path of binariesIn(appOutDir)) supply(path, runtime);
  const unmet = unmetImports(appOutDir);
  if (unmet.length > 0)
    throw new Error(
      `The app would not start on a clean PC:\n${unmet.join('\n')}\n` +
        `The Visual C++ runtime was sought in ${runtime}. JUDOU_VC_RUNTIME names another folder.`,
    );
}
