-- Instants are seconds since 1970 in UTC.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    topic TEXT NOT NULL,
    -- The spelling by which topics are compared.
    topic_key TEXT NOT NULL,
    source TEXT,
    description TEXT NOT NULL,
    -- A JSON array of questions.
    quiz TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('active', 'archived')),
    next_due_at INTEGER NOT NULL,
    interval_days INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    corrected_at INTEGER,
    revision_note TEXT,
    corrected_since_review INTEGER NOT NULL
) STRICT;

CREATE UNIQUE INDEX active_by_topic ON entries (topic_key) WHERE status = 'active';
CREATE INDEX active_by_due ON entries (next_due_at) WHERE status = 'active';
CREATE INDEX entries_by_creation ON entries (created_at, topic_key);

-- How many active entries fall due in each day and each quarter of an hour, so that counting the
-- due ones costs the same however many there are.
CREATE TABLE due_counts (
    seconds INTEGER NOT NULL,
    slot INTEGER NOT NULL,
    entries INTEGER NOT NULL,
    PRIMARY KEY (seconds, slot)
) STRICT, WITHOUT ROWID;

CREATE TABLE reviews (
    id INTEGER PRIMARY KEY,
    entry_id INTEGER NOT NULL REFERENCES entries (id),
    reviewed_at INTEGER NOT NULL,
    rating TEXT NOT NULL CHECK (rating IN ('missed', 'hard', 'good', 'easy')),
    notes TEXT,
    revision_note TEXT,
    previous_due_at INTEGER NOT NULL,
    next_due_at INTEGER NOT NULL,
    interval_days INTEGER NOT NULL
) STRICT;

CREATE INDEX reviews_by_entry ON reviews (entry_id);
CREATE INDEX reviews_by_time ON reviews (reviewed_at);

-- The words of each active entry, under the entry's id. Topics have an index of their own, because
-- a column filter would go through every entry that has a word anywhere.
CREATE VIRTUAL TABLE topic_words USING fts5 (
    words, content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2'
);
CREATE VIRTUAL TABLE all_words USING fts5 (
    words, content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2'
);
