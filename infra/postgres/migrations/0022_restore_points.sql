-- Restore points: for each restore, a fight's version in the backup, and the number that a table's feed skipped to
-- depends: 0021_webhooks

-- migrate: apply
ALTER TABLE fights ADD COLUMN restore_points integer[] NOT NULL DEFAULT '{}';
ALTER TABLE tables ADD COLUMN restore_points integer[] NOT NULL DEFAULT '{}';

-- migrate: rollback
