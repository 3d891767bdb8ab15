import { app, screenOfBook } from '../shell/app.svelte';
import { engine } from '../shell/engine';
import { locale, t } from '../shell/words';
import type { ScanCard } from './sending';

/** Recognises a scan with the help of the book's own text, and adds it as a witness. */
export async function addScanAsWitness(
  book: number,
  siglum: string,
  { key }: ScanCard,
  range: ScanCard['range'],
): Promise<void> {
  const { file, failed, troubled } = await engine.recogniseWitness(book, key, range);
  await engine.addWitness(book, siglum, [file], { encoding: 'UTF-8' });
  await engine.forgetScan(key);
  const wanting = [...failed, ...troubled].sort((a, b) => a - b).map(String);
  if (wanting.length === 0) return;
  const pages = new Intl.ListFormat(locale(), { style: 'narrow' }).format(wanting);
  app.tell(
    t('These pages of the witness were not read, or not well: {0}.', pages),
    screenOfBook(book),
  );
}
