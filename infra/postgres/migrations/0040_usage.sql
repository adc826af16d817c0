-- What each seat uses, added up over all workers. It is unlogged, since a crash may lose it harmlessly
-- depends: 0001_tables

-- migrate: apply
-- At its rate, a seat has paid for all its requests at `paid_at`.
CREATE UNLOGGED TABLE seat_rates (
    seat_id text COLLATE "C" PRIMARY KEY REFERENCES seats ON DELETE CASCADE,
    paid_at timestamptz NOT NULL
) WITH (fillfactor = 50);

CREATE UNLOGGED TABLE stream_workers (
    id          text COLLATE "C" PRIMARY KEY,
    alive_until timestamptz NOT NULL,
    complete    boolean NOT NULL
);

CREATE UNLOGGED TABLE seat_streams (
    seat_id text COLLATE "C" NOT NULL,
    worker  text COLLATE "C" NOT NULL REFERENCES stream_workers ON DELETE CASCADE,
    open    integer NOT NULL,
    PRIMARY KEY (seat_id, worker)
);

-- migrate: rollback
