-- What a table keeps between fights: its library of sheets, and the pictures of its maps
-- depends: 0001_tables

-- migrate: apply
CREATE TABLE library (
    table_id text COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    id       text COLLATE "C" NOT NULL,
    ruleset  text NOT NULL,
    name     text NOT NULL,
    sheet    bytea NOT NULL,
    digest   bytea NOT NULL GENERATED ALWAYS AS (sha256(sheet)) STORED,
    PRIMARY KEY (table_id, id)
);

CREATE TABLE pictures (
    table_id   text COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    id         text COLLATE "C" NOT NULL,
    media_type text NOT NULL,
    data       bytea NOT NULL,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (table_id, id)
);
-- Pictures are compressed already, and only an uncompressed value can be read a part at a time.
ALTER TABLE pictures ALTER data SET STORAGE EXTERNAL;

-- migrate: rollback
