CREATE TABLE `frozen_periods` (
	`name` text PRIMARY KEY NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `snapshots` (
	`ranking` text PRIMARY KEY NOT NULL,
	`total` integer NOT NULL,
	`leaders` text NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `thinning` (
	`id` integer PRIMARY KEY NOT NULL,
	`next_date` text NOT NULL,
	`written` integer NOT NULL,
	`billing_day` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `history` (
	`player_id` text NOT NULL,
	`number` integer NOT NULL,
	`move_count` integer NOT NULL,
	`points` integer NOT NULL,
	`time_ms` integer,
	`points_since` integer NOT NULL,
	PRIMARY KEY(`player_id`, `number`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `history_puzzles` (
	`number` integer PRIMARY KEY NOT NULL,
	`puzzle_id` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `history_puzzles_puzzle_id_unique` ON `history_puzzles` (`puzzle_id`);--> statement-breakpoint
CREATE INDEX `puzzles_by_date` ON `puzzles` (`date`);
