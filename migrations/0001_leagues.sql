CREATE TABLE `league_solves` (
	`puzzle_id` text NOT NULL,
	`player_id` text NOT NULL,
	`league_id` text NOT NULL,
	PRIMARY KEY(`puzzle_id`, `player_id`, `league_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `leagues` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`owner_id` text,
	`created_at` integer NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `leagues_by_owner` ON `leagues` (`owner_id`);--> statement-breakpoint
CREATE TABLE `league_members` (
	`player_id` text NOT NULL,
	`league_id` text NOT NULL,
	`removed` integer DEFAULT false NOT NULL,
	`joined_at` integer NOT NULL,
	PRIMARY KEY(`player_id`, `league_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `members_by_league` ON `league_members` (`league_id`,`removed`,`joined_at`,`player_id`);