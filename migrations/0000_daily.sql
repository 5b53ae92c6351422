CREATE TABLE `players` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`name_key` text NOT NULL,
	`recovery_hash` text,
	`status` text DEFAULT 'active' NOT NULL,
	`created_at` integer NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE UNIQUE INDEX `players_by_recovery` ON `players` (`recovery_hash`);--> statement-breakpoint
CREATE INDEX `players_by_name` ON `players` (`name_key`);--> statement-breakpoint
CREATE INDEX `players_by_age` ON `players` (`created_at`);--> statement-breakpoint
CREATE INDEX `players_deleted` ON `players` (`id`) WHERE status = 'deleted';--> statement-breakpoint
CREATE TABLE `sessions` (
	`token_hash` text PRIMARY KEY NOT NULL,
	`player_id` text NOT NULL,
	`created_at` integer NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `sessions_by_player` ON `sessions` (`player_id`,`created_at`);--> statement-breakpoint
CREATE TABLE `puzzles` (
	`id` text PRIMARY KEY NOT NULL,
	`date` text NOT NULL,
	`week` text NOT NULL,
	`difficulty` text NOT NULL,
	`seed` text NOT NULL,
	`solution` text NOT NULL,
	`width` integer NOT NULL,
	`height` integer NOT NULL,
	`tiles` text NOT NULL,
	`par` integer NOT NULL,
	`ends_at` integer NOT NULL,
	`closes_at` integer NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `counts` (
	`ranking` text NOT NULL,
	`level` integer NOT NULL,
	`bucket` integer NOT NULL,
	`n` integer NOT NULL,
	PRIMARY KEY(`ranking`, `level`, `bucket`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `entries` (
	`player_id` text NOT NULL,
	`ranking` text NOT NULL,
	`key` integer NOT NULL,
	`since` integer NOT NULL,
	PRIMARY KEY(`player_id`, `ranking`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `entries_in_order` ON `entries` (`ranking`,`key`,`since`,`player_id`);--> statement-breakpoint
CREATE TABLE `scores` (
	`player_id` text NOT NULL,
	`puzzle_id` text NOT NULL,
	`moves_hash` text NOT NULL,
	`id` text NOT NULL,
	`move_count` integer NOT NULL,
	`points` integer NOT NULL,
	`time_ms` integer,
	`untimed_reason` text,
	`hidden` integer DEFAULT false NOT NULL,
	`created_at` integer NOT NULL,
	`moves` text NOT NULL,
	PRIMARY KEY(`player_id`, `puzzle_id`, `moves_hash`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `scores_by_moves` ON `scores` (`puzzle_id`,`moves_hash`);--> statement-breakpoint
CREATE TABLE `starts` (
	`puzzle_id` text NOT NULL,
	`player_id` text NOT NULL,
	`started_at` integer NOT NULL,
	PRIMARY KEY(`puzzle_id`, `player_id`)
) WITHOUT ROWID;
