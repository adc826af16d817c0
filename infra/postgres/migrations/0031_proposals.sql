-- Players' own characters: the sheets that wait for the GM, and whose the accepted ones are
-- depends: 0030_library

-- migrate: apply
ALTER TABLE library ADD seat_id text COLLATE "C" REFERENCES seats ON DELETE SET NULL;

CREATE TABLE proposals (
    table_id   text COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    id         text COLLATE "C" NOT NULL,
    seat_id    text COLLATE "C" NOT NULL REFERENCES seats ON DELETE CASCADE,
    ruleset    text NOT NULL,
    sheet_id   text NOT NULL,
    sheet      bytea NOT NULL,
    portrait   bytea,
    declined   text,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (table_id, id),
    UNIQUE (seat_id, ruleset, sheet_id)
);

-- migrate: rollback
