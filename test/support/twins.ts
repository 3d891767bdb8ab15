// Prints what TypeScript feeds the models, for the trainer's tests to hold against Python's.
import { readFileSync } from 'node:fs';
import { piecesOf } from '../../core/classify/encode';
import { goldLesson } from '../../core/learning/lessons';
import { sourceMarksAt } from '../../core/marks/proof';
import { givensOf } from '../../core/marks/givens';
import { knownOf } from '../../core/model/known';
import { BookCounts } from '../../core/model/book-counts';
import { Stacker } from '../../engine/models/batches';
import { Classifier } from '../../engine/models/classifier';
import { readManifest } from '../../engine/models/folder';
import { Network } from '../../engine/models/network';
import { passageOf } from './notation';

async function inputsOf({ folder, items, text, confirmed, existing, decided, from, to }) {
  const manifest = await readManifest(folder);
  if (manifest.kind === 'classifier') {
    const { tokenize } = await Classifier.load(folder, undefined);
    return items.map((item) => piecesOf(item, manifest, tokenize)[0]);
  }
  if (manifest.kind !== 'punctuation') throw new Error(`${folder} has no network`);
  const network = await Network.load(folder, manifest);
  const passage = passageOf(text);
  const decisions = new Map(
    Array.from({ length: decided }, (_, gap) => [gap, { marks: sourceMarksAt(passage, gap) }]),
  );
  const question = {
    tokens: network.vocabulary.tokensOf(passage),
    known: knownOf(givensOf(passage, decisions, existing)),
  };
  const counts = new BookCounts([goldLesson(network.vocabulary, passageOf(confirmed))]);
  const [looked] = await network.lookUp([question.tokens]);
  const row = network.rowsOf(question, looked, [counts])({ from, to });
  const fed = (name) => [...new Stacker().stack([row], name).data];
  return Object.fromEntries(Object.keys(row.inputs).map((name) => [name, fed(name)]));
}

void inputsOf(JSON.parse(readFileSync(0, 'utf8'))).then((inputs) =>
  console.log(JSON.stringify(inputs)),
);
