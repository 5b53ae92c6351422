-- Without this table an older Worker can store no score, and so none that this one would miscount.
ALTER TABLE `counts` RENAME TO `old_counts`;--> statement-breakpoint
DROP INDEX `scores_by_moves`;--> statement-breakpoint
DROP TABLE `snapshots`;--> statement-breakpoint
CREATE TABLE `blocks` (
	`ranking` text NOT NULL,
	`block` integer NOT NULL,
	`total` integer NOT NULL,
	`counts` text NOT NULL,
	PRIMARY KEY(`ranking`, `block`)
) WITHOUT ROWID;--> statement-breakpoint
CREATE TABLE `packed_scores` (
	`number` integer NOT NULL,
	`player_id` text NOT NULL,
	`position` integer NOT NULL,
	`started_at` integer,
	`move_count` integer,
	`points` integer,
	`time_ms` integer,
	`untimed_reason` integer,
	`hidden` integer,
	`created_at` integer,
	`path` blob,
	`moves` blob,
	PRIMARY KEY(`number`, `player_id`, `position`)
) WITHOUT ROWID;--> statement-breakpoint
CREATE INDEX `packed_scores_by_player` ON `packed_scores` (`player_id`,`number`);--> statement-breakpoint
ALTER TABLE `first_days` ADD `streak_from` text;--> statement-breakpoint
ALTER TABLE `first_days` ADD `streak_through` text;--> statement-breakpoint
ALTER TABLE `first_days` ADD `streak_days` integer;--> statement-breakpoint
ALTER TABLE `merges` DROP COLUMN `since`;--> statement-breakpoint
ALTER TABLE `merges` ADD `puzzles` text;--> statement-breakpoint
ALTER TABLE `thinning` ADD `ranked_from` text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE `thinning` ADD `moves_from` text DEFAULT '' NOT NULL;--> statement-breakpoint
-- Old days are thinned from now on, so only recent ones need blocks. The hourly job then clears their entries away.
INSERT OR IGNORE INTO `thinning` (`id`, `next_date`, `written`, `billing_day`) VALUES (1, '', 0, 0);--> statement-breakpoint
UPDATE `thinning` SET `ranked_from` = max(
	`next_date`,
	coalesce((SELECT date(max(`date`), '-37 days') FROM `puzzles`), ''),
	coalesce((SELECT date(max(`date`), '+1 day') FROM `frozen_periods` JOIN `puzzles` ON `id` = `name`), '')
);--> statement-breakpoint
-- On the day that was being thinned, a player's kept result stands for the rows that were still to be deleted.
DELETE FROM `scores` WHERE (`player_id`, `puzzle_id`) IN (
	SELECT `player_id`, `puzzle_id` FROM `history` CROSS JOIN `history_puzzles` USING (`number`)
);--> statement-breakpoint
DELETE FROM `starts` WHERE `puzzle_id` IN (SELECT `puzzle_id` FROM `history_puzzles`) AND EXISTS (
	SELECT 1 FROM `history_puzzles` `kept` CROSS JOIN `history` USING (`number`)
	WHERE `kept`.`puzzle_id` = `starts`.`puzzle_id` AND `history`.`player_id` = `starts`.`player_id`
);--> statement-breakpoint
-- A puzzle's scores are now found through its starts, a player's starts through their first days,
-- and their league solves through their scores.
INSERT OR IGNORE INTO `starts` (`puzzle_id`, `player_id`, `started_at`) SELECT `puzzle_id`, `player_id`, 0 FROM `scores`;--> statement-breakpoint
INSERT INTO `first_days` (`player_id`, `edition`, `date`)
SELECT `player_id`, `edition`, `date` FROM `puzzles` CROSS JOIN `starts` ON `puzzle_id` = `id` WHERE true ORDER BY `date`
ON CONFLICT DO UPDATE SET `date` = excluded.`date` WHERE excluded.`date` < `first_days`.`date`;--> statement-breakpoint
INSERT INTO `first_days` (`player_id`, `edition`, `date`)
SELECT `player_id`, `edition`, `date` FROM `history` CROSS JOIN `history_puzzles` USING (`number`) CROSS JOIN `puzzles` ON `id` = `puzzle_id` WHERE true
ON CONFLICT DO UPDATE SET `date` = excluded.`date` WHERE excluded.`date` < `first_days`.`date`;--> statement-breakpoint
DELETE FROM `league_solves` WHERE `puzzle_id` IN (SELECT `puzzle_id` FROM `history_puzzles`) AND NOT EXISTS (
	SELECT 1 FROM `history_puzzles` `kept` CROSS JOIN `history` USING (`number`)
	WHERE `kept`.`puzzle_id` = `league_solves`.`puzzle_id` AND `history`.`player_id` = `league_solves`.`player_id`
) AND NOT EXISTS (
	SELECT 1 FROM `scores` WHERE `scores`.`puzzle_id` = `league_solves`.`puzzle_id` AND `scores`.`player_id` = `league_solves`.`player_id`
);--> statement-breakpoint
-- The counts of recent puzzles and of the totals. Those of a period that was being thinned no longer match its entries.
-- A contest's entrants with the same moves are counted once more, by their time.
WITH `recent` AS (SELECT `id`, `contest` FROM `puzzles` WHERE `date` >= (SELECT `ranked_from` FROM `thinning`)),
`tallies` (`ranking`, `key`, `n`) AS (
	SELECT `ranking`, `bucket`, `n` FROM `recent` CROSS JOIN `old_counts`
	WHERE `ranking` > `id` || ':' AND `ranking` < `id` || ';' AND `level` = 1 AND `n` > 0
	UNION ALL
	SELECT `ranking`, `bucket`, `n` FROM `old_counts`
	WHERE instr(`ranking`, ':points:') AND `level` = 1 AND `n` > 0
		AND substr(`ranking`, 1, instr(`ranking`, ':') - 1) NOT IN (SELECT `name` FROM `frozen_periods`)
	UNION ALL
	SELECT `ranking`, `key`, count(*) FROM `frozen_periods` CROSS JOIN `entries`
	WHERE `ranking` >= `name` || ':points:' AND `ranking` < `name` || ':points;' GROUP BY 1, 2
	UNION ALL
	SELECT `ranking` || '#' || `key`, (`since` - (1 << 50)) >> 29, count(*) FROM `recent` CROSS JOIN `entries`
	WHERE `contest` IS NOT NULL AND `ranking` >= `id` || ':moves:' AND `ranking` < `id` || ':moves;' GROUP BY 1, 2
)
INSERT INTO `blocks` (`ranking`, `block`, `total`, `counts`)
SELECT `ranking`, `key` >> 9, sum(`n`), json_group_object(CAST(`key` & 511 AS text), `n`) FROM `tallies` GROUP BY 1, 2;--> statement-breakpoint
DROP TABLE `old_counts`;--> statement-breakpoint
DROP TABLE `frozen_periods`;
