import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { anchorOf, nodesIn, parse, textOf } from '../renderer/help/markdown';
import { simplified } from '../renderer/help/simplified';
import { messages } from '../renderer/locales';
import { read, ROOT } from './support/files';

const filesOf = (glob) => globSync(glob, { cwd: ROOT }).sort();
const nodesOf = (text, ...types) => nodesIn(parse(text)).filter(({ type }) => types.includes(type));
const urlsOf = (text) => nodesOf(text, 'link', 'image').map(({ url }) => url);
const guide = (language) => filesOf(`docs/guide/${language}/*.md`);

/** The links and pictures of some pages that lead nowhere, once each page is converted. */
function brokenIn(pages, convert = (text) => text) {
  const pageAt = (path) => convert(read(ROOT, path));
  const resolves = (page, url) => {
    const [file, anchor] = url.split('#');
    const path = file ? join(dirname(page), file) : page;
    if (!existsSync(join(ROOT, path))) return false;
    return (
      !anchor || nodesOf(pageAt(path), 'heading').some((one) => anchorOf(textOf(one)) === anchor)
    );
  };
  return pages.flatMap((page) =>
    urlsOf(pageAt(page))
      .filter((url) => !url.startsWith('https:') && !resolves(page, url))
      .map((url) => `${page}: ${url}`),
  );
}

test('every link and picture of the docs resolves, in the simplified guide too', () => {
  expect(brokenIn(filesOf(['*.md', 'docs/**/*.md', 'models/*/*.md']))).toEqual([]);
  expect(brokenIn(guide('zh-Hant'), simplified)).toEqual([]);
});

test('every page that the code or a model’s card names exists', () => {
  const named = filesOf([
    '{core,rpc,formats,engine,cli,electron,renderer,bench,scripts}/**/*.{ts,mjs,svelte}',
    'training/{judou_training,configs}/**/*.{py,toml}',
    'models/*/*.md',
  ]).flatMap((file) => read(ROOT, file).match(/docs\/[\w/-]+\.md/g) ?? []);
  expect(named.length).toBeGreaterThan(10);
  expect(named.filter((page) => !existsSync(join(ROOT, page)))).toEqual([]);
});

test('the two guides have the same pages, sections, links and pictures', () => {
  const shapeOf = (language) =>
    guide(language).map((page) => ({
      name: basename(page),
      sections: nodesOf(read(ROOT, page), 'heading').length,
      urls: urlsOf(read(ROOT, page)).map((url) => url.split('#')[0]),
    }));
  expect(shapeOf('zh-Hant')).toEqual(shapeOf('en'));

  // Help has only the guide, and makes its contents from the first page.
  const [first, ...others] = shapeOf('en');
  expect(first.urls.toSorted()).toEqual(others.map(({ name }) => name));
  const outside = others.flatMap(({ urls }) => urls).filter((url) => /^\.\.|:/.test(url));
  expect(outside).toEqual([]);
});

test('the simplified guide names a control as the simplified interface does', () => {
  expect(simplified('按「匯出…」存為檔案，`後` 不變。')).toBe(
    `按“${messages['Export…'][1]}”存为文件，\`後\` 不变。`,
  );
});
