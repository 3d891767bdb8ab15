/** The nth takes a library from version n to n + 1. One that has been released never changes. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE books (
    id INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    fingerprint TEXT NOT NULL,          -- of its files' bytes, by which it is found again
    settings TEXT NOT NULL,
    scans TEXT,                         -- the path of a folder of images, or of a PDF
    cursor INTEGER,                     -- an address
    characters INTEGER NOT NULL,
    decided INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0, -- rises with each edit, undo and redo
    opened_at TEXT NOT NULL,
    removed_at TEXT
  ) STRICT;

  CREATE TABLE files (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    encoding TEXT NOT NULL,
    lines TEXT NOT NULL,
    field TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (book, position)
  ) STRICT;

  -- A book's state is its done edits, replayed in order.
  CREATE TABLE edits (
    id INTEGER PRIMARY KEY,
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    action TEXT NOT NULL,
    made_at TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('done', 'undone', 'abandoned')),
    address INTEGER NOT NULL,
    size INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX edits_of_book ON edits (book, state);

  CREATE TABLE gap_changes (
    edit INTEGER NOT NULL REFERENCES edits ON DELETE CASCADE,
    address INTEGER NOT NULL,
    before TEXT,                        -- a decision, with the offer that it answered
    after TEXT,
    context TEXT,                       -- the text on either side, where the gap was confirmed
    PRIMARY KEY (edit, address)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE annotation_changes (
    edit INTEGER NOT NULL REFERENCES edits ON DELETE CASCADE,
    before TEXT,
    after TEXT
  ) STRICT;
  CREATE INDEX annotation_changes_of_edit ON annotation_changes (edit);

  CREATE TABLE suggestions (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    address INTEGER NOT NULL,           -- of the sheet's first gap
    basis TEXT NOT NULL,
    revision INTEGER NOT NULL,
    model TEXT NOT NULL,
    marks TEXT NOT NULL,
    chances BLOB NOT NULL,
    PRIMARY KEY (book, address)
  ) STRICT;

  CREATE TABLE labels (
    model TEXT NOT NULL,
    item TEXT NOT NULL,                 -- the text, with its pair and context
    labels TEXT NOT NULL,
    made_at TEXT NOT NULL,
    PRIMARY KEY (model, item)
  ) STRICT;

  CREATE TABLE preferences (id INTEGER PRIMARY KEY CHECK (id = 1), value TEXT NOT NULL) STRICT;
  `,
  `
  -- The current state, written with the edit that changes it. The journal serves undo and history.
  CREATE TABLE decisions (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    address INTEGER NOT NULL,
    decision TEXT NOT NULL,             -- one half of a gap's
    PRIMARY KEY (book, address)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE spans (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    key TEXT NOT NULL,                  -- its kind and its two addresses
    span TEXT NOT NULL,
    PRIMARY KEY (book, key)
  ) STRICT, WITHOUT ROWID;

  ALTER TABLE annotation_changes RENAME TO span_changes;
  UPDATE span_changes SET
    before = json_insert(before, '$.origin', 'scholar', '$.state', 'confirmed'),
    after = json_insert(after, '$.origin', 'scholar', '$.state', 'confirmed');

  -- Beside max(), SQLite takes the other columns from the row that has it.
  INSERT INTO decisions SELECT book, address, after FROM (
    SELECT book, gap_changes.address, after, max(id) FROM edits JOIN gap_changes ON edit = id
    WHERE state = 'done' GROUP BY book, gap_changes.address
  ) WHERE after IS NOT NULL;

  INSERT INTO spans SELECT book, key, after FROM (
    SELECT book, after, max(id), (span ->> 'kind') || ':' || (span ->> 'from') || ':' || (span ->> 'to') AS key
    FROM edits JOIN (SELECT *, coalesce(after, before) AS span FROM span_changes) ON edit = id
    WHERE state = 'done' GROUP BY book, key
  ) WHERE after IS NOT NULL;

  ALTER TABLE edits ADD token TEXT;     -- the window's name for the key press, so that it is taken once
  ALTER TABLE files ADD rules INTEGER NOT NULL DEFAULT 1; -- those of the readers when it was added
  ALTER TABLE books ADD imported INTEGER NOT NULL DEFAULT 0;

  ALTER TABLE books ADD editorial TEXT; -- its witnesses, its pairs of forms and what is regularised
  ALTER TABLE edits ADD editorial TEXT; -- the same, before and after, where the edit changes it

  CREATE TABLE witness_files (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,          -- of all the witness's files
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    encoding TEXT NOT NULL,
    lines TEXT NOT NULL,
    field TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (book, fingerprint, position)
  ) STRICT;

  DROP TABLE suggestions;
  CREATE TABLE suggestions (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    address INTEGER NOT NULL,           -- before the segment's first unit
    basis TEXT NOT NULL,
    lessons TEXT NOT NULL,
    suggestion TEXT NOT NULL,           -- all but its chances
    chances BLOB NOT NULL,
    PRIMARY KEY (book, address)
  ) STRICT;
  `,
  `
  -- A book with no rows here still goes by offsets in its files. It is upgraded when next opened.
  CREATE TABLE texts (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    position INTEGER NOT NULL,
    part BLOB NOT NULL,                 -- some paragraphs of the base text, as gzipped JSON lines
    PRIMARY KEY (book, position)
  ) STRICT;
  ALTER TABLE books ADD displaced TEXT; -- the work that the upgrade moved, until it has been seen
  ALTER TABLE books ADD set_aside TEXT; -- how many of the source's characters are not its text, and why
  ALTER TABLE files DROP rules;
  ALTER TABLE files ADD parts TEXT;     -- those of an archive that the base text's offsets lie in

  CREATE TABLE author (id TEXT NOT NULL, name TEXT NOT NULL, named_at TEXT NOT NULL) STRICT;
  INSERT INTO author VALUES (lower(hex(randomblob(16))), '', '');
  CREATE TABLE other_authors (id TEXT PRIMARY KEY, name TEXT NOT NULL, named_at TEXT NOT NULL) STRICT;

  -- Copies of one book, and of one edit, get the same id in every library.
  ALTER TABLE books ADD uid TEXT NOT NULL DEFAULT '';
  UPDATE books SET uid = fingerprint;
  ALTER TABLE edits ADD uid TEXT NOT NULL DEFAULT '';
  ALTER TABLE edits ADD author TEXT;    -- null where a book file did not say
  UPDATE edits SET
    uid = made_at || ' ' || action || ' ' || nth,
    author = (SELECT author.id FROM author, books WHERE books.id = book AND NOT imported)
  FROM (
    SELECT id AS edit, row_number() OVER (PARTITION BY book, made_at, action ORDER BY id) AS nth FROM edits
  ) WHERE edit = id;
  UPDATE spans SET span = json_insert(
    span, '$.author', (SELECT author.id FROM author, books WHERE books.id = book AND NOT imported)
  ) WHERE span ->> 'kind' IN ('comment', 'emendation', 'variant');
  UPDATE span_changes SET
    before = json_insert(before, '$.author', author), after = json_insert(after, '$.author', author)
  FROM edits WHERE edit = id AND coalesce(after, before) ->> 'kind' IN ('comment', 'emendation', 'variant');

  DROP TABLE suggestions;
  CREATE TABLE answers (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    address INTEGER NOT NULL,           -- before the first unit that the network read in one run
    basis TEXT NOT NULL,                -- a hash of the model and of all its input
    scores BLOB NOT NULL,
    PRIMARY KEY (book, address)
  ) STRICT;

  CREATE TABLE generation (id TEXT NOT NULL) STRICT; -- a restore changes it
  INSERT INTO generation VALUES ('');

  -- An id for each piece of work that is not an edit. The triggers give one, so no writer can forget to.
  CREATE TABLE other_work (uid TEXT NOT NULL DEFAULT (lower(hex(randomblob(16))))) STRICT;
  CREATE TRIGGER book_added AFTER INSERT ON books
    BEGIN INSERT INTO other_work (rowid) VALUES (NULL); END;
  CREATE TRIGGER book_changed AFTER UPDATE OF title, settings, scans, removed_at ON books
    WHEN (old.title, old.settings, old.scans, old.removed_at)
      IS NOT (new.title, new.settings, new.scans, new.removed_at)
    BEGIN INSERT INTO other_work (rowid) VALUES (NULL); END;
  CREATE TRIGGER undone_or_redone AFTER UPDATE OF state ON edits WHEN new.state != 'abandoned'
    BEGIN INSERT INTO other_work (rowid) VALUES (NULL); END;
  CREATE TRIGGER label_corrected AFTER INSERT ON labels
    BEGIN INSERT INTO other_work (rowid) VALUES (NULL); END;
  CREATE TRIGGER author_named AFTER UPDATE ON author
    BEGIN INSERT INTO other_work (rowid) VALUES (NULL); END;
  CREATE TRIGGER preferences_chosen AFTER INSERT ON preferences
    BEGIN INSERT INTO other_work (rowid) VALUES (NULL); END;

  -- The folders of references, and what the scholar has said of their works.
  CREATE TABLE reference_settings (id INTEGER PRIMARY KEY CHECK (id = 1), value TEXT NOT NULL) STRICT;
  CREATE TRIGGER references_chosen AFTER INSERT ON reference_settings
    BEGIN INSERT INTO other_work (rowid) VALUES (NULL); END;

  -- What was read on each page of a book's scan, with the units that its characters became.
  CREATE TABLE scanned_pages (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    position INTEGER NOT NULL,
    page BLOB NOT NULL,                 -- gzipped JSON
    PRIMARY KEY (book, position)
  ) STRICT;

  -- What an edit took from another copy of its book, and the conflicts that it raised or closed.
  CREATE TABLE exchanges (
    edit INTEGER PRIMARY KEY REFERENCES edits ON DELETE CASCADE,
    exchange TEXT NOT NULL
  ) STRICT;

  -- How often an edit was undone or redone, by which two copies tell whose news of it is the later.
  CREATE TABLE turns (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    uid TEXT NOT NULL,
    turns INTEGER NOT NULL,
    PRIMARY KEY (book, uid)
  ) STRICT, WITHOUT ROWID;
  `,
];
