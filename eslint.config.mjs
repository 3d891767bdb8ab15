import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const HOSTS = ['electron', 'cli', 'renderer'];
/** The folders of `core/`, from the bottom up. Each imports only from those before it. */
const FLOORS = [
  ...['messages', 'text', 'spans', 'marks', 'structure', 'layout', 'model', 'review'],
  ...['scoring', 'editions', 'references', 'scans', 'decode', 'learning', 'classify'],
  ...['edits', 'search', 'markup', 'merging'],
];
const NODE = '^(node:|electron$|onnxruntime-node$|better-sqlite3$)';

/** Imports point one way: renderer → rpc, core, and electron, cli → engine → formats → core. */
const layer = (folder, barred, ...patterns) => ({
  files: [`${folder}/**`],
  rules: {
    '@typescript-eslint/no-restricted-imports': [
      'error',
      { patterns: [{ regex: `^(\\.\\./)+(${barred.join('|')})(/|$)` }, ...patterns] },
    ],
  },
});

export default defineConfig(
  globalIgnores([
    'dist',
    'dist-bench',
    'release',
    'test-results',
    'training/.venv',
    'training/work',
  ]),
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
  },
  { rules: { 'no-irregular-whitespace': ['error', { skipTemplates: true }] } },
  {
    ignores: ['engine/models/onnx.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            ":matches(ImportDeclaration[importKind='value'], ImportExpression)[source.value='onnxruntime-node']",
          message: 'Use loadOnnx, which turns the telemetry off first.',
        },
      ],
    },
  },
  ...FLOORS.map((floor, nth) =>
    layer(`core/${floor}`, [...FLOORS.slice(nth + 1), 'rpc', 'formats', 'engine', ...HOSTS], {
      regex: NODE,
    }),
  ),
  {
    files: ['core/**'],
    rules: {
      'no-restricted-globals': ['error', 'process', 'Buffer', 'window', 'document', 'fetch'],
    },
  },
  layer('rpc', ['formats', 'engine', ...HOSTS], { regex: NODE }),
  layer('formats', ['rpc', 'engine', ...HOSTS]),
  layer('engine', HOSTS),
  layer('cli', ['electron', 'renderer']),
  layer('electron', ['cli', 'renderer']),
  layer(
    'renderer',
    ['formats', 'electron', 'cli'],
    { regex: NODE },
    { regex: '^(\\.\\./)+engine/', allowTypeImports: true },
  ),
);
