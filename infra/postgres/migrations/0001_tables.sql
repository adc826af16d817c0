-- Tables: seats, play sessions, content and what the party has learnt
-- depends:

-- migrate: apply
CREATE TABLE tables (
    id           text COLLATE "C" PRIMARY KEY,
    name         text NOT NULL,
    play_session text COLLATE "C" NOT NULL,
    created_at   timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE seats (
    id         text COLLATE "C" PRIMARY KEY,
    table_id   text COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    name       text NOT NULL,
    role       text NOT NULL CHECK (role IN ('gm', 'player', 'spectator')),
    token_hash bytea NOT NULL UNIQUE,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX ON seats (table_id);

CREATE TABLE play_sessions (
    id         text COLLATE "C" PRIMARY KEY,
    table_id   text COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    name       text NOT NULL,
    started_at timestamptz NOT NULL
);
CREATE INDEX ON play_sessions (table_id);

CREATE TABLE table_memory (
    play_session text COLLATE "C" NOT NULL REFERENCES play_sessions ON DELETE CASCADE,
    topic        text NOT NULL,
    level        text NOT NULL,
    PRIMARY KEY (play_session, topic)
);

CREATE TABLE table_content (
    table_id text COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    ruleset  text NOT NULL,
    revision integer NOT NULL,
    document bytea NOT NULL,
    PRIMARY KEY (table_id, ruleset)
);

-- migrate: rollback
