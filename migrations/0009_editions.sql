CREATE TABLE `edition_bans` (
	`player_id` text NOT NULL,
	`edition` text NOT NULL,
	PRIMARY KEY(`player_id`, `edition`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `bans_by_edition` ON `edition_bans` (`edition`,`player_id`);--> statement-breakpoint
CREATE TABLE `editions` (
	`id` text PRIMARY KEY NOT NULL,
	`title` text NOT NULL,
	`time_zone` text NOT NULL,
	`width` integer NOT NULL,
	`height` integer NOT NULL,
	`difficulty` text NOT NULL,
	`players` text NOT NULL,
	`logo` text,
	`accent` text,
	`background` text,
	`lang` text,
	`wording` text NOT NULL,
	`suspended` integer NOT NULL,
	`editor_hash` text,
	`secret` text NOT NULL,
	`newer_secret` text,
	`salt` text NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `edition_pictures` (
	`edition` text NOT NULL,
	`id` text NOT NULL,
	`bytes` integer NOT NULL,
	`uploaded_at` integer NOT NULL,
	PRIMARY KEY(`edition`, `id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `edition_days` (
	`edition` text NOT NULL,
	`date` text NOT NULL,
	`width` integer,
	`height` integer,
	`difficulty` text,
	`picture` text,
	PRIMARY KEY(`edition`, `date`)
) WITHOUT ROWID;
--> statement-breakpoint
ALTER TABLE `players` ADD `edition` text;--> statement-breakpoint
ALTER TABLE `players` ADD `name_locked` integer DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX `players_vouched` ON `players` (`edition`,`name_key`) WHERE edition is not null;--> statement-breakpoint
ALTER TABLE `puzzles` ADD `edition` text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE `puzzles` ADD `picture` text;--> statement-breakpoint
CREATE INDEX `puzzles_by_edition` ON `puzzles` (`edition`,`date`);--> statement-breakpoint
CREATE INDEX `puzzles_unsearched` ON `puzzles` (`date`) WHERE not searched;--> statement-breakpoint
ALTER TABLE `snapshots` ADD `taken_at` integer;
