// Works, backs up and restores, half a day at a time, until it is killed. It prints each piece of work once
// it is saved, and `backed up` once both folders should hold all that the library does.
import { mkdirSync, renameSync, writeFileSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { backupsOf } from '../../engine/library/backup-folders';
import { backUpDaily, copyToSecondFolder } from '../../engine/library/backups';
import { BookStore } from '../../engine/library/books';
import { openDatabase } from '../../engine/library/database';
import { Journal } from '../../engine/library/journal';
import { CorrectedLabels } from '../../engine/library/labels';
import { restore } from '../../engine/library/restore';

const [path, first] = [process.argv[2], Number(process.argv[3])];
const say = (line) => writeSync(1, `${line}\n`);

const WORK = [
  function edit(db, name) {
    const journal = new Journal(db, 1, new BookStore(db).record(1).revision);
    journal.record({ ...journal.signed({ action: 'mark', gaps: [], spans: [] }), uid: name });
  },
  function term(db, name) {
    const store = new BookStore(db);
    const { settings } = store.record(1);
    store.configure(1, { ...settings, terms: [...settings.terms, name] });
  },
  function label(db, name) {
    new CorrectedLabels(db, { name: 'poem' }).correct({ text: name }, '', 'neutral', []);
  },
  function model(db, name) {
    const staging = join(dirname(path), 'models', `.${name}`);
    mkdirSync(staging, { recursive: true });
    for (const file of ['manifest.json', 'head.bin']) writeFileSync(join(staging, file), name);
    renameSync(staging, join(dirname(path), 'models', name));
  },
];

async function run() {
  let db = await openDatabase(path);
  for (let turn = first; ; turn++) {
    say(`turn ${turn}`);
    if (turn % 3 === 0) {
      const backups = await backupsOf(path);
      db.close();
      say('restoring');
      await restore(path, backups[(turn * 7) % backups.length], () => true);
      db = await openDatabase(path);
    }
    // Models are few, since every later backup holds them all.
    WORK[turn % 20 === 1 ? 3 : (turn >> 1) % 3](db, `work-${turn}`);
    say(`work-${turn}`);
    await backUpDaily(db, new Date(2100, 0, 1, 12 * turn));
    await copyToSecondFolder(db);
    say('backed up');
  }
}

void run();
