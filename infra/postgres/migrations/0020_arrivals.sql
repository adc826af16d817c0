-- Arrivals: each table's fights, numbered in the order in which they became durable
-- depends: 0002_fights

-- migrate: apply
ALTER TABLE tables ADD COLUMN fight_count integer NOT NULL DEFAULT 0;

CREATE TABLE arrivals (
    table_id text COLLATE "C" NOT NULL,
    number   integer NOT NULL,
    fight_id text COLLATE "C" NOT NULL UNIQUE REFERENCES fights ON DELETE CASCADE,
    PRIMARY KEY (table_id, number)
);

CREATE FUNCTION number_arrival() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    -- The number is drawn at commit, under the table's row lock. A long import that began before
    -- another fight and ends after it thus cannot slip in behind a reader's cursor.
    WITH counted AS (
        UPDATE tables SET fight_count = fight_count + 1 WHERE id = NEW.table_id RETURNING fight_count
    )
    INSERT INTO arrivals SELECT NEW.table_id, fight_count, NEW.id FROM counted;
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER arrival AFTER INSERT ON fights DEFERRABLE INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION number_arrival();

-- migrate: rollback
