import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import afterPack from '../../scripts/windows/after-pack.mjs';
import { read, ROOT, scratch } from '../support/files';

const ONNX = join(ROOT, 'node_modules/onnxruntime-node/bin/napi-v6');
const GIVEN_RUNTIME = process.env.JUDOU_VC_RUNTIME;

test('a Windows build gets the C++ runtime, and is refused without it or with an old one', () => {
  const appOutDir = scratch();
  cpSync(join(ONNX, 'win32/x64'), join(appOutDir, 'onnx'), { recursive: true });
  cpSync(
    join(ROOT, 'node_modules/better-sqlite3/prebuilds/win32-x64.node'),
    join(appOutDir, 'sqlite.node'),
  );
  const packWith = (runtime) => {
    vi.stubEnv('JUDOU_VC_RUNTIME', runtime);
    afterPack({ electronPlatformName: 'win32', appOutDir });
  };
  expect(() => packWith(scratch())).toThrow(/onnxruntime\.dll: msvcp140_1\.dll is neither shipped/);

  const runtime = GIVEN_RUNTIME ?? join(scratch(), 'runtime');
  if (!GIVEN_RUNTIME)
    execFileSync('micromamba', [
      ...'create -qy --platform win-64 -c conda-forge --no-deps -p'.split(' '),
      runtime,
      'vc14_runtime>=14.44',
    ]);
  packWith(runtime);
  expect(readdirSync(join(appOutDir, 'onnx')).filter((name) => name.includes('140'))).toHaveLength(
    5,
  );

  const path = join(appOutDir, 'onnx', 'msvcp140.dll');
  const bytes = readFileSync(path);
  bytes.writeUInt16LE(29, bytes.lastIndexOf(Buffer.from('bd04effe', 'hex')) + 8);
  writeFileSync(path, bytes);
  expect(() => packWith(runtime)).toThrow('msvcp140.dll is 14.29, and must be');
});

test('the Mac build asks for the system that ONNX Runtime was built for', () => {
  const bytes = readFileSync(join(ONNX, 'darwin/arm64/libonnxruntime.1.dylib'));
  const LC_BUILD_VERSION = 0x32;
  let at = 32;
  while (bytes.readUInt32LE(at) !== LC_BUILD_VERSION) at += bytes.readUInt32LE(at + 4);
  expect(read(ROOT, 'electron-builder.yml')).toContain(
    `minimumSystemVersion: '${bytes.readUInt16LE(at + 14)}.${bytes[at + 13]}'`,
  );
});
