-- It only adds tables, without foreign keys, and an index on one line. So a read-only library of
-- version 1 can be given the tables as temporary ones.

CREATE INDEX later_sources ON sources (puzzle) WHERE nth > 0;

-- The order that a user has given a collection. Puzzles with no place come after the others.
CREATE TABLE places (
    collection INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    place INTEGER NOT NULL,
    PRIMARY KEY (collection, puzzle)
) STRICT, WITHOUT ROWID;

-- The collection of the moments from a pupil's games.
CREATE TABLE own_collections (pupil INTEGER PRIMARY KEY, collection INTEGER NOT NULL) STRICT;

-- The games that a pupil's reviews rest on, so that the next can add to them. `moments` is JSON.
CREATE TABLE reviewed_games (
    pupil INTEGER NOT NULL,
    game TEXT NOT NULL,
    date TEXT,
    moments TEXT NOT NULL,
    UNIQUE (pupil, game)
) STRICT;

-- What a row names is hidden, and otherwise left as it was.
CREATE TABLE bin (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time INTEGER NOT NULL,
    collection INTEGER,
    -- Where `collection` only holds some puzzles that were taken out of this one.
    origin INTEGER,
    -- With `sheet`, only that sheet is hidden.
    pupil INTEGER,
    sheet INTEGER
) STRICT;

CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time INTEGER NOT NULL,
    -- JSON: what is to be done, and how far it has got.
    work TEXT NOT NULL,
    status TEXT NOT NULL,
    names_pupils INTEGER NOT NULL,
    is_over INTEGER NOT NULL DEFAULT 0,
    is_cancelled INTEGER NOT NULL DEFAULT 0,
    -- When a program last said that it is at work on it.
    heartbeat INTEGER NOT NULL DEFAULT 0,
    starts INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The files of a job, until it is over.
CREATE TABLE uploads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time INTEGER NOT NULL,
    name TEXT NOT NULL,
    bytes BLOB NOT NULL
) STRICT;
CREATE TABLE job_uploads (job INTEGER NOT NULL, upload INTEGER NOT NULL) STRICT;
