// The pages and pictures of `docs/guide/`, as the build bundles them.
import type { Root } from 'mdast';
import type { locale } from '../shell/words';
import { nodesIn, parse, textOf } from './markdown';
import { simplified } from './simplified';

type Language = ReturnType<typeof locale>;

export const FIRST_PAGE = 'README.md';

const pages = import.meta.glob<string>('../../docs/guide/*/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const images = import.meta.glob<string>('../../docs/guide/*/images/*', {
  import: 'default',
  eager: true,
});

const pathOf = (language: Language, file: string): string =>
  `../../docs/guide/${language === 'en' ? 'en' : 'zh-Hant'}/${file}`;

export function pageOf(language: Language, file: string): Root {
  const page = pages[pathOf(language, file)]!;
  return parse(language === 'zh-Hans' ? simplified(page) : page);
}

export const imageOf = (language: Language, file: string): string | undefined =>
  images[pathOf(language, file)];

/** The first page, and each that it links to. */
export function contentsOf(language: Language): { file: string; title: string }[] {
  const first = pageOf(language, FIRST_PAGE);
  const links = nodesIn(first).filter((node) => node.type === 'link');
  return [
    { file: FIRST_PAGE, title: textOf(first.children[0]!) },
    ...links.map((link) => ({ file: link.url, title: textOf(link) })),
  ];
}
