-- The index of disputes, rulings and rewinds
-- depends: 0002_fights

-- migrate: apply
CREATE TABLE rulings (
    fight_id   text COLLATE "C" NOT NULL REFERENCES fights ON DELETE CASCADE,
    version    integer NOT NULL,
    table_id   text COLLATE "C" NOT NULL,
    at         timestamptz NOT NULL,
    kind       text NOT NULL,
    secret     boolean NOT NULL,
    listing    bytea NOT NULL,
    settlement bytea,
    PRIMARY KEY (fight_id, version)
);
CREATE INDEX ON rulings (table_id, at, fight_id, version);

-- migrate: rollback
