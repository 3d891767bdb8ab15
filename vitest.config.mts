import { defineConfig } from 'vitest/config';

export default defineConfig(({ mode }) => ({
  test: {
    // Those of `systems` need the registries and Linux's tools, and mostly wait.
    ...(mode === 'systems'
      ? { include: ['test/systems/*.test.ts'], testTimeout: 1_200_000, maxWorkers: 2 }
      : { include: ['test/**/*.test.ts'], exclude: ['test/systems/**'], testTimeout: 120_000 }),
    hookTimeout: 300_000,
    setupFiles: ['test/setup.ts'],
  },
}));
