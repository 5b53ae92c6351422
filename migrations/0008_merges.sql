CREATE TABLE `merges` (
	`merged_id` text PRIMARY KEY NOT NULL,
	`player_id` text NOT NULL,
	`merged_at` integer NOT NULL,
	`since` integer NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `merges_by_player` ON `merges` (`player_id`);--> statement-breakpoint
CREATE INDEX `players_merged` ON `players` (`status`) WHERE status = 'merged';