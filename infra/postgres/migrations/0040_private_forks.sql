-- A fork is the GM's until it is shared
-- depends: 0021_webhooks

-- migrate: apply
-- The table has already seen the forks that exist, so they stay shared.
ALTER TABLE fights ADD COLUMN shared boolean NOT NULL DEFAULT true;

-- A private fork arrives twice: for the GM when it is made, and for everyone else when it is shared.
ALTER TABLE arrivals
    DROP CONSTRAINT arrivals_fight_id_key,
    ADD COLUMN for_gm boolean NOT NULL DEFAULT true,
    ADD COLUMN for_players boolean NOT NULL DEFAULT true;
CREATE INDEX ON arrivals (fight_id);

CREATE OR REPLACE FUNCTION number_arrival() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    -- The number is drawn at commit, under the table's row lock. A long import that began before
    -- another fight and ends after it thus cannot slip in behind a reader's cursor.
    WITH counted AS (
        UPDATE tables SET fight_count = fight_count + 1 WHERE id = NEW.table_id RETURNING fight_count
    )
    INSERT INTO arrivals SELECT NEW.table_id, fight_count, NEW.id, TG_OP = 'INSERT', NEW.shared FROM counted;
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER arrival_when_shared AFTER UPDATE OF shared ON fights DEFERRABLE INITIALLY DEFERRED
    FOR EACH ROW WHEN (NEW.shared AND NOT OLD.shared) EXECUTE FUNCTION number_arrival();

CREATE OR REPLACE VIEW webhook_backlog AS
SELECT webhooks.id AS webhook_id, fights.id AS fight_id, ruleset, fights.created_at,
       coalesce(cursors.version, first_version - 1) AS delivered, fights.version AS head, origin
FROM webhooks
JOIN fights USING (table_id)
LEFT JOIN webhook_cursors AS cursors ON webhook_id = webhooks.id AND fight_id = fights.id
WHERE coalesce(cursors.version, first_version - 1) < fights.version AND (shared OR audience = 'gm');

-- migrate: rollback
