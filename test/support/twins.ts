// Prints what TypeScript feeds the models, for the trainer's tests to hold against Python's.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { piecesOf } from '../../core/classify/encode';
import { goldLesson } from '../../core/learning/lessons';
import { BookCounts } from '../../core/model/book-counts';
import { NgramTables } from '../../core/model/ngrams';
import { Vocabulary } from '../../core/model/vocabulary';
import { Classifier } from '../../engine/models/classifier';
import { readListed, readManifest } from '../../engine/models/folder';
import { passageOf } from './notation';

async function inputsOf({ folder, items, text, confirmed }) {
  const manifest = await readManifest(folder);
  if (manifest.kind === 'classifier') {
    const { tokenize } = await Classifier.load(folder, undefined);
    return items.map((item) => piecesOf(item, manifest, tokenize)[0]);
  }
  const vocabulary = new Vocabulary(readFileSync(join(folder, 'vocabulary.txt'), 'utf8'));
  const tables = new NgramTables(await readListed(folder, manifest.files.ngrams), manifest.ngrams);
  const tokens = vocabulary.tokensOf(passageOf(text));
  const counts = new BookCounts([goldLesson(vocabulary, passageOf(confirmed))]);
  const all = [tokens, 0, tokens.length] as const;
  return [
    tokens,
    tables.bigramIds(...all),
    tables.corpusCounts(...all),
    BookCounts.input([counts], ...all, manifest.stopMix),
  ].map((values) => [...values]);
}

void inputsOf(JSON.parse(readFileSync(0, 'utf8'))).then((inputs) =>
  console.log(JSON.stringify(inputs)),
);
