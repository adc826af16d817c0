-- What a table remembers of its imports: the answers given, and the library entry that each sheet became
-- depends: 0031_proposals

-- migrate: apply
CREATE TABLE import_answers (
    table_id text COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    origin   text COLLATE "C" NOT NULL,
    answers  bytea NOT NULL,
    kept_at  timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (table_id, origin)
);

CREATE TABLE imported_sheets (
    table_id text COLLATE "C" NOT NULL,
    origin   text COLLATE "C" NOT NULL,
    entry_id text COLLATE "C" NOT NULL,
    sheet    bytea NOT NULL,
    PRIMARY KEY (table_id, origin),
    UNIQUE (table_id, entry_id),
    FOREIGN KEY (table_id, entry_id) REFERENCES library ON DELETE CASCADE
);

-- migrate: rollback
