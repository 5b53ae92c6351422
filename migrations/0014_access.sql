-- The new name stops an older Worker from reading sessions, as it would take a token that can only play for a full one.
ALTER TABLE `sessions` RENAME COLUMN `token_hash` TO `hash`;--> statement-breakpoint
ALTER TABLE `sessions` ADD `play_only` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `sessions` ADD `made_by` text;--> statement-breakpoint
UPDATE `sessions` SET `play_only` = true, `hash` = substr(`hash`, 6) WHERE `hash` > 'play:' AND `hash` < 'play;';--> statement-breakpoint
ALTER TABLE `links` ADD `made_by` text;--> statement-breakpoint
-- Nothing says which session made a link. One that is still open goes with its player's newest device.
UPDATE `links` SET `made_by` = (
	SELECT `hash` FROM `sessions` WHERE `player_id` = `links`.`player_id` AND NOT `play_only` ORDER BY `created_at` DESC LIMIT 1
) WHERE `used_by` IS NULL AND `expires_at` > unixepoch() * 1000;--> statement-breakpoint
ALTER TABLE `passkeys` ADD `made_by` text;--> statement-breakpoint
ALTER TABLE `edition_bans` ADD `authority` integer DEFAULT 1 NOT NULL;
