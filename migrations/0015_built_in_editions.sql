ALTER TABLE `editions` ADD `all_levels` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `editions` ADD `scramble` text DEFAULT 'graded' NOT NULL;--> statement-breakpoint
-- The main puzzles have no signing secret, so no host can vouch for anyone in them. `mini` may have a row already.
INSERT OR IGNORE INTO `editions`
	(`id`, `title`, `time_zone`, `width`, `height`, `difficulty`, `players`, `wording`, `suspended`, `secret`, `salt`, `all_levels`, `scramble`)
VALUES
	('', 'Slideboard', '', 4, 4, 'normal', 'anyone', '{}', false, '', lower(hex(randomblob(32))), true, 'walk'),
	('mini', 'Slideboard Mini', '', 3, 3, 'normal', 'anyone', '{}', false, lower(hex(randomblob(32))), lower(hex(randomblob(32))), false, 'graded');--> statement-breakpoint
-- A snapshot of unknown age keeps all its leaders.
UPDATE `snapshots` SET `taken_at` = unixepoch() * 1000 WHERE `taken_at` IS NULL;
