// Decides one gap after another until it is killed, and prints each address once it is saved.
import { writeSync } from 'node:fs';
import { addressOf } from '../../core/text/address';
import { byScholar } from '../../core/edits/marking';
import { Document } from '../../engine/document/document';
import { openDatabase } from '../../engine/library/database';
import { BookStore } from '../../engine/library/books';
import { openSource, readBook } from '../../formats/source';

void openDatabase(process.argv[2]).then((db) => {
  const files = [openSource('書.txt', Buffer.from(`${'天地玄黃'.repeat(200)}\n`.repeat(100)))];
  const store = new BookStore(db);
  const document = new Document(db, store.find(files) ?? store.add('書', files, readBook(files)));
  for (let nth = document.ledger.gaps.size; ; nth++) {
    const address = addressOf(document.sheets[Math.floor(nth / 800)], 1 + (nth % 800));
    document.rule({
      action: 'mark',
      gaps: [[address, { marks: [byScholar('，')], review: 'confirmed', answered: null }]],
    });
    writeSync(1, `${address}\n`);
  }
});
