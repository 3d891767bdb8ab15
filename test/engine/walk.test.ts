import { expect, test, vi } from 'vitest';
import { findBooks } from '../../engine/pipelines/batch/walk';
import { scratch } from '../support/files';

// NTFS gives ids so large that neighbours round to one number.
vi.mock('node:fs/promises', async (original) => {
  const fs = await original();
  const ids = [];
  const stat = async (path, options) => {
    if (!ids.includes(path)) ids.push(path);
    const ino = 2n ** 60n + BigInt(ids.indexOf(path));
    return Object.assign(await fs.stat(path, options), {
      ino: options?.bigint ? ino : Number(ino),
    });
  };
  return { ...fs, stat };
});

test('a folder is not taken for its parent when their ids are over 2^53', async () => {
  const { books } = await findBooks([scratch({ '經部/論語.txt': '學' })], {});
  expect(books.map(({ relative }) => relative)).toEqual(['經部/論語.txt']);
});
