CREATE TABLE `games` (
	`id` text PRIMARY KEY NOT NULL,
	`version` integer NOT NULL,
	`stamps` text NOT NULL,
	`type` text NOT NULL,
	`list` text NOT NULL,
	`listed_at` integer NOT NULL,
	`due_at` integer,
	`state` text NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `games_listed` ON `games` (`list`,`type`,`listed_at`,`id`);--> statement-breakpoint
CREATE INDEX `games_due` ON `games` (`due_at`) WHERE due_at is not null;--> statement-breakpoint
CREATE TABLE `game_messages` (
	`game_id` text NOT NULL,
	`channel` text NOT NULL,
	`number` integer NOT NULL,
	`id` text NOT NULL,
	`player_id` text NOT NULL,
	`sent_at` integer NOT NULL,
	`text` text NOT NULL,
	PRIMARY KEY(`game_id`, `channel`, `number`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `game_messages_by_player` ON `game_messages` (`player_id`,`sent_at`);--> statement-breakpoint
CREATE TABLE `game_notices` (
	`player_id` text NOT NULL,
	`game_id` text NOT NULL,
	`kind` text NOT NULL,
	`by_player_id` text NOT NULL,
	`read` integer NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`player_id`, `game_id`, `kind`, `by_player_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `game_notices_by_author` ON `game_notices` (`by_player_id`) WHERE by_player_id <> '';--> statement-breakpoint
CREATE TABLE `game_seats` (
	`game_id` text NOT NULL,
	`player_id` text NOT NULL,
	`urgency` integer NOT NULL,
	`listed_at` integer NOT NULL,
	`seen_at` integer,
	`state` text NOT NULL,
	PRIMARY KEY(`game_id`, `player_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `game_seats_by_player` ON `game_seats` (`player_id`,`urgency`,`listed_at`,`game_id`);--> statement-breakpoint
CREATE TABLE `game_turns` (
	`game_id` text NOT NULL,
	`number` integer NOT NULL,
	`team` integer NOT NULL,
	`player_id` text,
	`moves` text NOT NULL,
	`played_at` integer NOT NULL,
	PRIMARY KEY(`game_id`, `number`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `game_turns_by_player` ON `game_turns` (`player_id`);