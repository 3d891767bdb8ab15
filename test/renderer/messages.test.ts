// Nothing that a window shows may be English alone. The command's own messages are.
import { join } from 'node:path';
import { parse } from 'svelte/compiler';
import { globSync } from 'tinyglobby';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { engineMessages, messages } from '../../renderer/locales';
import { labels } from '../../renderer/locales/labels';
import { read, ROOT } from '../support/files';

const filesOf = (glob) => globSync(glob, { cwd: ROOT }).sort();
const slotsOf = (text) => [...new Set(text.match(/\{\d\}/g))].sort();
const HAN = /\p{sc=Han}/u;
/** Names that are the same in every language. */
const NAMES = /\b([A-Z][A-Z\d-]+|Judou|Word|Noto Serif|judou punctuate DIR -o DIR)\b/g;
const isEnglish = (text) => /[a-z]{2}/i.test(text.replace(NAMES, ''));

function* nodesOf(node) {
  yield node;
  for (const child of node.getChildren()) yield* nodesOf(child);
}

const nodes = filesOf('{core,rpc,formats,engine,electron,renderer}/**/*.{ts,svelte}').flatMap(
  (file) => {
    const text = read(ROOT, file);
    const script = file.endsWith('.ts')
      ? text
      : (/<script[^>]*>([^]*)<\/script>/.exec(text)?.[1] ?? '');
    if (!/Refusal|phrase\(|new [A-Z]/.test(script)) return [];
    return [...nodesOf(ts.createSourceFile(file, script, ts.ScriptTarget.Latest, true))];
  },
);

const parentOf = (node) => node.heritageClauses?.[0].types[0].expression.getText();
const subclasses = nodes.filter(
  (node) => ts.isClassDeclaration(node) && parentOf(node) === 'Refusal',
);
const takeCodes = ['Refusal', 'phrase'].concat(
  subclasses
    .filter(({ members }) => !members.some(ts.isConstructorDeclaration))
    .map(({ name }) => name.text),
);

/** Each place where a message is made, but for those that pass one on. */
const makings = nodes.filter(
  (node) =>
    (ts.isNewExpression(node) || ts.isCallExpression(node)) &&
    (node.expression.kind === ts.SyntaxKind.SuperKeyword
      ? subclasses.includes(ts.findAncestor(node, ts.isClassDeclaration))
      : takeCodes.includes(node.expression.getText())) &&
    !/^(\w+\.)?code$/.test(node.arguments[0].getText()),
);
const branchesOf = (node) =>
  ts.isConditionalExpression(node) ? [node.whenTrue, node.whenFalse].flatMap(branchesOf) : [node];
const codes = makings.flatMap((node) => branchesOf(node.arguments[0]));
const cited = (node) => `${node.getSourceFile().fileName}: ${node.getText()}`;

test('a message has a fixed code, and no English among its values', () => {
  expect(codes.length).toBeGreaterThan(100);
  expect(codes.filter((code) => !ts.isStringLiteralLike(code)).map(cited)).toEqual([]);
  const words = makings
    .flatMap((node) => node.arguments.slice(1).flatMap((value) => [...nodesOf(value)]))
    .filter((node) => ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node))
    .filter((node) => !codes.includes(node) && isEnglish(node.text));
  expect(words.map(cited)).toEqual([]);
});

test('an error’s own message goes into another only by causeOf or verbatim', () => {
  const values = makings.flatMap((node) => node.arguments.slice(1));
  expect(
    values.filter((value) => /^messageOf\(|\.message!?$/.test(value.getText())).map(cited),
  ).toEqual([]);
});

test.each(['engine', 'screens'])('no message of the %s has two translations', async (folder) => {
  const entries = [];
  for (const file of filesOf(`renderer/locales/${folder}/*.ts`))
    entries.push(...Object.values(await import(join(ROOT, file))).flatMap(Object.entries));
  const used = Object.fromEntries(entries);
  expect(entries.filter(([english, both]) => String(both) !== String(used[english]))).toEqual([]);
});

test('each code has its Chinese in renderer/locales/engine/', () => {
  const wanted = codes.filter((code) => ts.isStringLiteralLike(code) && isEnglish(code.text));
  expect(wanted.filter(({ text }) => !engineMessages[text]).map(cited)).toEqual([]);
});

test('a translation is Chinese, and has the values that its English has', () => {
  const translations = [engineMessages, messages]
    .flatMap(Object.entries)
    .flatMap(([code, both]) => [0, 1].map((script) => [code, both[script] ?? '']));
  const isWrong = ([code, text]) =>
    String(slotsOf(code)) !== String(slotsOf(text)) || (isEnglish(code) && !HAN.test(text));
  expect(translations.filter(isWrong)).toEqual([]);
});

test('no screen has English written into it', () => {
  const SHOWN = ['aria-label', 'title', 'placeholder', 'alt', 'label'];
  function textsIn(node) {
    if (typeof node !== 'object' || node === null) return [];
    if (node.type === 'Text') return [node.data];
    if (node.type === 'Attribute' && !SHOWN.includes(node.name)) return [];
    if (node.type === 'StyleDirective') return [];
    // These take a message, which they translate.
    const translates = ['Screen', 'CommandButton'].includes(node.name);
    return Object.values(translates ? node.fragment : node).flatMap(textsIn);
  }
  const found = filesOf('renderer/**/*.svelte').flatMap((file) =>
    textsIn(parse(read(ROOT, file), { modern: true }).fragment)
      .filter(isEnglish)
      .map((text) => `${file}: ${text.trim()}`),
  );
  expect(found).toEqual([]);
});

test.each(filesOf('models/*/README.md'))('%s is in Chinese too, with the same figures', (file) => {
  const figuresIn = (path) => read(ROOT, path).match(/\d+(?:[.,]\d+)*/g);
  for (const language of ['zh-Hant', 'zh-Hans'])
    expect(figuresIn(file)).toEqual(
      expect.arrayContaining(figuresIn(file.replace('.md', `.${language}.md`))),
    );
});

test.each(['poem', 'reviews', 'sentiment'])('%s has its name and labels in Chinese', (model) => {
  const manifest = JSON.parse(read(ROOT, `models/${model}/manifest.json`));
  const words = [manifest.name, ...manifest.labels, ...manifest.groups].filter(Boolean);
  expect(words.filter((word) => !(word.replaceAll('_', ' ') in labels))).toEqual([]);
});
