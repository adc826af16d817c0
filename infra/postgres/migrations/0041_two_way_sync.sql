-- Other programs' ids for seats and fights, and the idempotency keys of calls that create something
-- depends: 0002_fights

-- migrate: apply
ALTER TABLE seats ADD COLUMN external_id text COLLATE "C";
CREATE UNIQUE INDEX ON seats (table_id, external_id) WHERE external_id IS NOT NULL;

ALTER TABLE fights ADD COLUMN external_id text COLLATE "C";
CREATE INDEX ON fights (table_id, external_id) WHERE external_id IS NOT NULL;

-- `answer` is null until the call has finished, and never holds a token.
CREATE TABLE request_keys (
    caller     bytea NOT NULL,
    key        text COLLATE "C" NOT NULL,
    table_id   text COLLATE "C" REFERENCES tables ON DELETE CASCADE,
    digest     bytea NOT NULL,
    seed       bytea NOT NULL,
    answer     bytea,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (caller, key)
);
CREATE INDEX ON request_keys (table_id);
CREATE INDEX ON request_keys (created_at);

-- migrate: rollback
