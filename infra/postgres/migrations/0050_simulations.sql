-- Simulations: their progress while they run, and then their results
-- depends: 0041_two_way_sync

-- migrate: apply
CREATE TABLE simulations (
    id         text COLLATE "C" PRIMARY KEY,
    table_id   text COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    -- Not a foreign key, whose check would lock the fight's row against the commands that append to it.
    fight_id   text COLLATE "C" NOT NULL,
    kind       text NOT NULL,
    content    bytea,
    memory     bytea NOT NULL,
    status     text NOT NULL DEFAULT 'running',
    done       bigint NOT NULL DEFAULT 0,
    total      bigint NOT NULL DEFAULT 0,
    outcome    bytea,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    heard_at   timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX ON simulations (table_id, created_at);
CREATE INDEX ON simulations (fight_id);

-- migrate: rollback
