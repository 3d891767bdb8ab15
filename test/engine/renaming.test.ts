import { expect, test } from 'vitest';
import { startEngine } from '../support/engine';

test('a book that is renamed while it is open is exported under its new title', async () => {
  const { api, open, exported } = await startEngine();
  const id = await open('學而時習之不亦說乎');
  await api.renameBook(id, '論語');
  expect((await exported(id, 'txt')).name).toContain('論語');
});
