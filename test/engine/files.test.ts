import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { clearAbandoned, writeWhole } from '../../engine/files';
import { read, scratch } from '../support/files';

// On a read-only mount, Node's recursive mkdir reports that the folder does not exist.
vi.mock('node:fs/promises', async (original) => {
  const fs = await original();
  const mkdir = async (path, options) => {
    if (!path.includes('read-only')) return fs.mkdir(path, options);
    const [code, errno] =
      options?.recursive || !path.endsWith('read-only') ? ['ENOENT', -2] : ['EROFS', -30];
    throw Object.assign(new Error(code), { code, errno });
  };
  return { ...fs, mkdir };
});

test.skipIf(process.platform === 'win32')('a read-only place is called so', async () => {
  await expect(writeWhole(join(scratch(), 'read-only', '甲', '乙.txt'), ['文'])).rejects.toThrow(
    /乙\.txt: read-only file system/,
  );
});

test('a write is whole although another to the same file begins and fails meanwhile', async () => {
  const folder = scratch();
  const [path, piece] = [join(folder, '書.txt'), '天'.repeat(100_000)];
  async function* failing() {
    yield piece;
    throw new Error('stopped');
  }
  async function* whole() {
    yield piece;
    await vi.waitUntil(() => readdirSync(folder).length > 0);
    await expect(writeWhole(path, failing())).rejects.toThrow('stopped');
    await clearAbandoned(folder);
    yield piece;
  }
  await writeWhole(path, whole());
  expect([read(path) === piece + piece, readdirSync(folder)]).toEqual([true, ['書.txt']]);
});
