-- Restore points: where each fight and each table's list of fights stood in every backup that was restored
-- depends: 0021_webhooks

-- migrate: apply
ALTER TABLE fights ADD COLUMN restore_points integer[] NOT NULL DEFAULT '{}';
ALTER TABLE tables ADD COLUMN restore_points integer[] NOT NULL DEFAULT '{}';

-- migrate: rollback
