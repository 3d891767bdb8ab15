import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { defineConfig } from 'vitest/config';

const files = globSync('test/**/*.test.ts', { ignore: 'test/systems/**' });
/** A file that replaces a module, a global or a variable needs a process of its own. */
const changesItsProcess = (file: string): boolean =>
  /\bvi\.(mock|doMock|spyOn|stub|useFake)|process\.(chdir|env\.\w+ =)/.test(
    readFileSync(file, 'utf8'),
  );

const common = { testTimeout: 120_000, hookTimeout: 300_000, setupFiles: ['test/setup.ts'] };

export default defineConfig(({ mode }) => ({
  test:
    // Those of `systems` need the registries and Linux's tools, and mostly wait.
    mode === 'systems'
      ? { ...common, include: ['test/systems/*.test.ts'], testTimeout: 1_200_000, maxWorkers: 2 }
      : {
          ...common,
          // The others share one, so that the engine is loaded and compiled once and not for each.
          projects: [false, true].map((isolate) => ({
            extends: true as const,
            mode,
            test: {
              name: isolate ? 'apart' : 'together',
              isolate,
              include: files.filter((file) => changesItsProcess(file) === isolate),
            },
          })),
        },
}));
