ALTER TABLE `players` ADD `apart` integer DEFAULT false NOT NULL;
--> statement-breakpoint
ALTER TABLE `players` ADD `apart_by` integer DEFAULT 0 NOT NULL;
--> statement-breakpoint
ALTER TABLE `players` ADD `apart_reason` text;
--> statement-breakpoint
ALTER TABLE `players` ADD `returned_at` integer DEFAULT 0 NOT NULL;
--> statement-breakpoint
ALTER TABLE `players` ADD `voided_at` integer DEFAULT 0 NOT NULL;
--> statement-breakpoint
CREATE INDEX `players_apart` ON `players` (`apart`,`id`) WHERE apart = 1;
--> statement-breakpoint
ALTER TABLE `editions` ADD `rated_since` integer DEFAULT 0 NOT NULL;
--> statement-breakpoint
ALTER TABLE `scores` ADD `sign` integer;
--> statement-breakpoint
ALTER TABLE `packed_scores` ADD `sign` integer;
--> statement-breakpoint
ALTER TABLE `first_days` ADD `rated_points` text;
--> statement-breakpoint
ALTER TABLE `first_days` ADD `rated_at` integer;
--> statement-breakpoint
ALTER TABLE `first_days` ADD `bests` text;
--> statement-breakpoint
CREATE TABLE `friendships` (
	`player_id` text NOT NULL,
	`friend_id` text NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`player_id`, `friend_id`)
) WITHOUT ROWID;
