CREATE TABLE `race_results` (
	`race_id` text NOT NULL,
	`player_id` text NOT NULL,
	`rank` integer NOT NULL,
	`status` text NOT NULL,
	`time_ms` integer NOT NULL,
	`started_at` integer NOT NULL,
	`moves` text NOT NULL,
	PRIMARY KEY(`race_id`, `player_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `race_results_by_player` ON `race_results` (`player_id`,`started_at`);--> statement-breakpoint
CREATE TABLE `races` (
	`id` text PRIMARY KEY NOT NULL,
	`date` text NOT NULL,
	`width` integer NOT NULL,
	`height` integer NOT NULL,
	`tiles` text NOT NULL,
	`racers` integer NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `room_seats` (
	`code` text NOT NULL,
	`player_id` text NOT NULL,
	`created` integer NOT NULL,
	`joined_at` integer NOT NULL,
	PRIMARY KEY(`code`, `player_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `room_seats_by_player` ON `room_seats` (`player_id`);