import { unescape } from 'node:querystring';
import { Refusal } from '../../core/messages/refusal';
import type { ReadFile } from '../../core/text/assemble';
import { hasHan } from '../../core/text/units';
import { partText, type Unzipped } from '../zip';
import { elementsOf, entryAt, resolved, spansOfParts, type Archive } from './archive';
import type { Account } from './conservation';
import { readPage } from './html';
import { paragraphsIn } from './layout';
import type { LineMode } from './lines';
import { PageLines } from './page-lines';
import { localName, walkXml, XML } from './xml';

export const CONTAINER = 'META-INF/container.xml';

const packageOf = (name: string, entries: Unzipped): string =>
  entryAt(
    name,
    entries,
    elementsOf(name, entries, CONTAINER, 'rootfile')[0]?.['full-path'] ?? 'OPF',
  );

/** The pages of the spine, but for the table of contents. */
export function epubParts(name: string, entries: Unzipped): string[] {
  const opf = packageOf(name, entries);
  const items = new Map(elementsOf(name, entries, opf, 'item').map((item) => [item.id, item]));
  const parts = elementsOf(name, entries, opf, 'itemref').flatMap(({ idref }) => {
    const { href, properties = '', 'media-type': type = '' } = items.get(idref) ?? {};
    return href && type.includes('html') && !properties.includes('nav')
      ? entryAt(name, entries, resolved(opf, href))
      : [];
  });
  const locked = elementsOf(name, entries, 'META-INF/encryption.xml', 'CipherReference');
  if (locked.some(({ URI = '' }) => /html?$/i.test(URI)))
    throw new Refusal('{0}: the EPUB is encrypted', name);
  return [...new Set(parts)];
}

function titleOf(name: string, entries: Unzipped): string | null {
  const opf = partText(entries[packageOf(name, entries)]!);
  let [title, inTitle] = ['', false];
  walkXml(name, opf, {
    open: (tag) => void (inTitle = localName(tag) === 'title' && !title),
    close: () => void (inTitle = false),
    text(_, { start, end }) {
      if (inTitle) title += opf.slice(start, end).replace(XML.pattern, XML.unescape);
    },
  });
  return hasHan(title) ? title.trim() : null;
}

export function readEpub(
  name: string,
  source: string,
  archive: Archive,
  mode: LineMode,
  account: Account,
): ReadFile {
  const pages = new PageLines(name, source, account);
  for (const [entry, bytes] of Object.entries(archive.entries))
    if (/\.css$/i.test(entry)) pages.sizes.add(partText(bytes));
  [...spansOfParts(source)].forEach((page, nth) => {
    const part = archive.parts[nth]!;
    pages.keyOf = (link) => (link.startsWith('#') ? part + link : resolved(part, unescape(link)));
    readPage(pages, source, page, true);
  });
  return {
    title: titleOf(name, archive.entries),
    paragraphs: paragraphsIn(source, pages.lines(), mode),
  };
}
