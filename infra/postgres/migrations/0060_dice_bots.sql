-- Dice bots. Each is a seat, whose token hash is that of the bot's key
-- depends: 0001_tables

-- migrate: apply
CREATE TABLE dice_bots (
    seat_id  text COLLATE "C" PRIMARY KEY REFERENCES seats ON DELETE CASCADE,
    lang     text NOT NULL,
    -- How far its chat has been told.
    fight_id text COLLATE "C",
    told     integer NOT NULL DEFAULT 0
);

-- migrate: rollback
