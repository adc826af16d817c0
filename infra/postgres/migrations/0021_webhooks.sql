-- Webhooks, with a cursor for each fight and a lease for the node that delivers
-- depends: 0020_arrivals

-- migrate: apply
CREATE TABLE webhooks (
    id           text COLLATE "C" PRIMARY KEY,
    table_id     text COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    url          text NOT NULL,
    audience     text NOT NULL CHECK (audience IN ('gm', 'table')),
    secret       text NOT NULL,
    -- It runs only while a seat has this token.
    token_hash   bytea,
    created_at   timestamptz NOT NULL DEFAULT clock_timestamp(),
    checked_at   timestamptz NOT NULL DEFAULT now(),
    failures     integer NOT NULL DEFAULT 0,
    last_error   text,
    retry_at     timestamptz,
    lease        text,
    leased_until timestamptz
);
CREATE INDEX ON webhooks (table_id);

CREATE TABLE webhook_cursors (
    webhook_id text COLLATE "C" NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    fight_id   text COLLATE "C" NOT NULL,
    version    integer NOT NULL,
    PRIMARY KEY (webhook_id, fight_id)
);

-- A fork or an import begins with the last commit that it copied: the earlier ones are not news.
CREATE VIEW webhook_backlog AS
SELECT webhooks.id AS webhook_id, fights.id AS fight_id, ruleset, fights.created_at,
       coalesce(cursors.version, first_version - 1) AS delivered, fights.version AS head
FROM webhooks
JOIN fights USING (table_id)
LEFT JOIN webhook_cursors AS cursors ON webhook_id = webhooks.id AND fight_id = fights.id
WHERE coalesce(cursors.version, first_version - 1) < fights.version;

-- migrate: rollback
