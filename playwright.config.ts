import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test/window',
  timeout: 90_000,
  expect: { timeout: 20_000 },
  workers: 1,
  reporter: 'list',
});
