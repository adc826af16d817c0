-- Fights: their heads, their commits, and the append
-- depends: 0001_tables

-- migrate: apply
-- A domain is checked when it is set. A CHECK on the table would be prepared for every append.
CREATE DOMAIN fight_origin AS text CHECK (VALUE IN ('live', 'fork', 'import'));

CREATE TABLE fights (
    id             text COLLATE "C" PRIMARY KEY,
    table_id       text COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    play_session   text COLLATE "C" NOT NULL,
    ruleset        text NOT NULL,
    name           text NOT NULL,
    origin         fight_origin NOT NULL,
    parent         text COLLATE "C",
    master_key     bytea NOT NULL,
    created_at     timestamptz NOT NULL DEFAULT clock_timestamp(),
    created_by     text COLLATE "C" NOT NULL,
    first_version  integer NOT NULL,
    request_key    text COLLATE "C",
    request_digest bytea,
    version        integer NOT NULL,
    hash           bytea NOT NULL,
    deadline       timestamptz,
    changed_at     timestamptz NOT NULL DEFAULT now(),
    unprojected    boolean NOT NULL DEFAULT true
) WITH (fillfactor = 50);
CREATE INDEX ON fights (table_id, created_at, id);
CREATE UNIQUE INDEX ON fights (created_by, request_key) WHERE request_key IS NOT NULL;
CREATE INDEX ON fights (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX ON fights (id) WHERE unprojected;

-- Whatever inserts a commit holds its fight's row, which a foreign key would only look up again.
CREATE TABLE commits (
    fight_id       text COLLATE "C" NOT NULL,
    version        integer NOT NULL,
    hash           bytea NOT NULL,
    full_bytes     bytea NOT NULL,
    public_bytes   bytea NOT NULL,
    seat_id        text COLLATE "C",
    request_key    text COLLATE "C",
    request_digest bytea,
    PRIMARY KEY (fight_id, version)
) WITH (toast_tuple_target = 8160);
CREATE UNIQUE INDEX ON commits (fight_id, seat_id, request_key) WHERE request_key IS NOT NULL;

CREATE VIEW events AS
SELECT fight_id, version, event.position, event.body ->> 'type' AS type, event.body
FROM commits,
     json_array_elements(convert_from(full_bytes, 'UTF8')::json -> 'events')
         WITH ORDINALITY AS event (body, position);

CREATE FUNCTION refuse_rewrite() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    -- A deletion passes only as the cascade from a table that is itself gone.
    IF TG_OP = 'DELETE' AND TG_TABLE_NAME = 'fights' THEN
        IF NOT EXISTS (SELECT FROM tables WHERE id = OLD.table_id) THEN RETURN OLD; END IF;
    ELSIF TG_OP = 'DELETE' THEN
        IF NOT EXISTS (SELECT FROM fights WHERE id = OLD.fight_id) THEN RETURN OLD; END IF;
    END IF;
    RAISE EXCEPTION 'the log is append-only: % of % is refused', TG_OP, TG_TABLE_NAME;
END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON commits
    FOR EACH ROW EXECUTE FUNCTION refuse_rewrite();
CREATE TRIGGER no_truncate BEFORE TRUNCATE ON commits
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_rewrite();
CREATE TRIGGER no_delete BEFORE DELETE ON fights
    FOR EACH ROW EXECUTE FUNCTION refuse_rewrite();

CREATE FUNCTION delete_commits() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM commits WHERE fight_id = OLD.id;
    RETURN NULL;
END $$;
CREATE TRIGGER with_its_commits AFTER DELETE ON fights
    FOR EACH ROW EXECUTE FUNCTION delete_commits();

CREATE FUNCTION append_commits(
    fight_ids text[], versions integer[], previous_hashes bytea[], hashes bytea[], fulls bytea[],
    publics bytea[], deadlines timestamptz[], token_hashes bytea[], seat_ids text[], request_keys text[],
    request_digests bytea[]
) RETURNS SETOF text LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
BEGIN
    -- Appends each commit whose fight is still at the head that it was decided on, whose token is
    -- still good and whose key is new, and returns those fights. A locked fight is skipped, so it holds
    -- up no other. The settings keep a plan that was made for empty tables from scanning full ones.
    RETURN QUERY
    WITH eligible AS MATERIALIZED (
        SELECT offer.*
        FROM unnest(fight_ids, versions, previous_hashes, hashes, fulls, publics, deadlines, token_hashes,
                    seat_ids, request_keys, request_digests)
            AS offer (fight_id, version, previous_hash, hash, full_bytes, public_bytes, deadline,
                      token_hash, seat_id, request_key, request_digest)
        JOIN fights ON fights.id = offer.fight_id
            AND fights.version = offer.version - 1 AND fights.hash = offer.previous_hash
        WHERE (offer.token_hash IS NULL
               OR (SELECT true FROM seats WHERE seats.token_hash = offer.token_hash))
          AND (SELECT true FROM commits AS earlier
               WHERE earlier.fight_id = offer.fight_id AND earlier.seat_id = offer.seat_id
                 AND earlier.request_key = offer.request_key) IS NULL
        FOR NO KEY UPDATE OF fights SKIP LOCKED
    ), advanced AS (
        UPDATE fights
        SET version = eligible.version, hash = eligible.hash, deadline = eligible.deadline,
            changed_at = now(), unprojected = true
        FROM eligible WHERE fights.id = eligible.fight_id
    )
    INSERT INTO commits
    SELECT fight_id, version, hash, full_bytes, public_bytes, seat_id, request_key, request_digest
    FROM eligible
    RETURNING commits.fight_id COLLATE "default";
END $$;

CREATE TABLE fight_projections (
    fight_id          text COLLATE "C" PRIMARY KEY REFERENCES fights ON DELETE CASCADE,
    version           integer NOT NULL,
    status            text NOT NULL,
    round             integer NOT NULL,
    winner            text,
    gm_initiative     bytea NOT NULL,
    gm_grid           bytea NOT NULL,
    public_initiative bytea NOT NULL,
    public_grid       bytea NOT NULL
) WITH (fillfactor = 50);

-- migrate: rollback
