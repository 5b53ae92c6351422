CREATE TABLE `closed_contests` (
	`puzzle_id` text NOT NULL,
	`part` integer NOT NULL,
	`closes_at` integer NOT NULL,
	`size` integer NOT NULL,
	`entrants` text NOT NULL,
	PRIMARY KEY(`puzzle_id`, `part`)
);
--> statement-breakpoint
CREATE INDEX `closed_contests_by_time` ON `closed_contests` (`closes_at`);--> statement-breakpoint
ALTER TABLE `editions` ADD `contest` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `editions` ADD `time_limit_seconds` integer DEFAULT 1800 NOT NULL;--> statement-breakpoint
ALTER TABLE `players` ADD `host_ref` text;--> statement-breakpoint
ALTER TABLE `puzzles` ADD `contest` text;--> statement-breakpoint
CREATE INDEX `puzzles_contests` ON `puzzles` (`closes_at`) WHERE contest is not null;--> statement-breakpoint
ALTER TABLE `scores` ADD `path_hash` text;