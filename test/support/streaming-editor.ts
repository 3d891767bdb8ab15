// Decides one gap after another until it is killed, and prints each address once it is saved.
import { writeSync } from 'node:fs';
import { addressOf } from '../../core/text/address';
import { blocksOf } from '../../core/text/blocks';
import { byScholar } from '../../core/edits/draft';
import { Document } from '../../engine/document/document';
import { openDatabase } from '../../engine/library/database';
import { BookStore } from '../../engine/library/books';
import { openSource, readBook } from '../../formats/source';
import { bookSettings } from '../../rpc/schemas';

void openDatabase(process.argv[2]).then((db) => {
  const files = [openSource('書.txt', Buffer.from(`${'天地玄黃'.repeat(200)}\n`.repeat(100)))];
  const known = new BookStore(db).find(files);
  const document = known
    ? new Document(db, known)
    : Document.create(db, {
        title: '書',
        settings: bookSettings.parse({}),
        files,
        text: blocksOf(readBook(files).passages),
      });
  for (let nth = document.record.decided; ; nth++) {
    const address = addressOf(
      document.state.blocks[Math.floor(nth / 800)].passages[0],
      1 + (nth % 800),
    );
    document.apply({
      action: 'mark',
      gaps: [[address, { marks: [byScholar('，')], review: 'confirmed', answered: null }]],
    });
    writeSync(1, `${address}\n`);
  }
});
