CREATE TABLE `links` (
	`code_hash` text PRIMARY KEY NOT NULL,
	`player_id` text NOT NULL,
	`expires_at` integer NOT NULL,
	`used_by` text
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `links_by_player` ON `links` (`player_id`,`expires_at`);--> statement-breakpoint
CREATE TABLE `challenges` (
	`id` text PRIMARY KEY NOT NULL,
	`expires_at` integer NOT NULL,
	`used_by` text
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `challenges_by_expiry` ON `challenges` (`expires_at`);--> statement-breakpoint
CREATE TABLE `passkeys` (
	`id` text PRIMARY KEY NOT NULL,
	`player_id` text NOT NULL,
	`credential_id` text NOT NULL,
	`public_key` text NOT NULL,
	`counter` integer NOT NULL,
	`device` text,
	`created_at` integer NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `passkeys_by_player` ON `passkeys` (`player_id`,`created_at`);--> statement-breakpoint
ALTER TABLE `sessions` ADD `site` text;--> statement-breakpoint
ALTER TABLE `sessions` ADD `device` text;