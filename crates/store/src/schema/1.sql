-- Version 1 is released as it stands: a change is a new file, and a migration.

CREATE TABLE collections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded TEXT NOT NULL UNIQUE,
    puzzles INTEGER NOT NULL DEFAULT 0
) STRICT;

-- What many sources repeat: a file's name; and as JSON, the names of the fields and those of
-- all the columns of a table.
CREATE TABLE files (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE) STRICT;
CREATE TABLE headings (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE) STRICT;

CREATE TABLE puzzles (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    key BLOB NOT NULL,
    -- The same for a board's mirror images and shifts. Keys are looked up by it too.
    shape INTEGER NOT NULL,
    -- Before the set-up move, if `moves` starts with one.
    fen TEXT NOT NULL,
    has_setup INTEGER NOT NULL,
    moves TEXT NOT NULL,
    stipulation TEXT,
    intended_solutions INTEGER,
    -- Hashes of its play, five bytes each.
    marks BLOB NOT NULL,
    themes TEXT,
    are_themes_stated INTEGER NOT NULL,
    first_rating INTEGER,
    first_sd INTEGER,
    is_rating_stated INTEGER NOT NULL,
    -- Null until an attempt has moved the rating.
    rating INTEGER,
    sd INTEGER,
    attempts INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX puzzles_by_shape ON puzzles (shape);

CREATE TABLE sources (
    puzzle INTEGER NOT NULL,
    nth INTEGER NOT NULL,
    -- Null where the puzzle is kept only because a pupil has met it.
    collection INTEGER,
    id TEXT NOT NULL,
    file INTEGER NOT NULL,
    line INTEGER NOT NULL,
    headings INTEGER NOT NULL,
    -- JSON: the values of the fields, and a PGN's comments and variations.
    cells TEXT NOT NULL,
    notes TEXT,
    -- JSON: `fen`, `has_setup` and `moves`, where this source has them otherwise than the puzzle.
    statement TEXT,
    PRIMARY KEY (puzzle, nth)
) STRICT, WITHOUT ROWID;
CREATE INDEX unshelved_by_id ON sources (id) WHERE collection IS NULL;

-- A record's sections and fingerprints, as JSON.
CREATE TABLE analyses (puzzle INTEGER PRIMARY KEY, record TEXT NOT NULL) STRICT;

-- The one index of every selection. Its rowid is the puzzle's number.
CREATE VIRTUAL TABLE terms USING fts5 (
    text, content = '', contentless_delete = 1, detail = none, tokenize = ascii
);

CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    identity TEXT NOT NULL UNIQUE,
    class TEXT,
    first_rating INTEGER
) STRICT;

-- Times are milliseconds since 1970.
CREATE TABLE reviews (
    id INTEGER PRIMARY KEY,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    time INTEGER NOT NULL,
    review TEXT NOT NULL
) STRICT;
CREATE INDEX reviews_by_pupil ON reviews (pupil);

CREATE TABLE sheets (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    number INTEGER NOT NULL,
    title TEXT NOT NULL,
    time INTEGER NOT NULL,
    PRIMARY KEY (pupil, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE sheet_puzzles (
    pupil INTEGER NOT NULL,
    sheet INTEGER NOT NULL,
    place INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    PRIMARY KEY (pupil, sheet, place),
    FOREIGN KEY (pupil, sheet) REFERENCES sheets ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX sheets_by_puzzle ON sheet_puzzles (puzzle);

-- Pupils' ratings are not stored: they follow from these rows.
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    puzzle INTEGER NOT NULL,
    time INTEGER NOT NULL,
    solved INTEGER NOT NULL,
    moves TEXT,
    sheet INTEGER,
    -- Tells an attempt that is read a second time.
    receipt TEXT,
    -- The same for all of the pupil's that were recorded together, and greater for later ones.
    batch INTEGER NOT NULL,
    -- Each side's rating when it was recorded.
    puzzle_rating INTEGER,
    puzzle_sd INTEGER,
    pupil_rating INTEGER,
    pupil_sd INTEGER,
    UNIQUE (pupil, receipt)
) STRICT;
CREATE INDEX attempts_by_puzzle ON attempts (puzzle);
