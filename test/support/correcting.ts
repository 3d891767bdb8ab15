// Corrects labels in a real library and prints their export, for the trainer's tests to train on.
import { readFileSync } from 'node:fs';
import { libraryIn, openDatabase } from '../../engine/library/database';
import { CorrectedLabels } from '../../engine/library/labels';
import { readManifest } from '../../engine/models/folder';
import { writeCorrections } from '../../formats/write/verdicts';

async function exported({ home, folder, head, corrections }) {
  const manifest = await readManifest(folder);
  if (manifest.kind !== 'classifier') throw new Error(`${folder} is no classifier`);
  const changed = { ...manifest, ...head };
  const labels = new CorrectedLabels(await openDatabase(libraryIn(home)), changed);
  for (const [item, group, label] of corrections) labels.correct(item, group, label, []);
  return writeCorrections(changed, labels.all());
}

void exported(JSON.parse(readFileSync(0, 'utf8'))).then((lines) => process.stdout.write(lines));
