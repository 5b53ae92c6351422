ALTER TABLE `edition_days` ADD `tiles` text;--> statement-breakpoint
ALTER TABLE `edition_days` ADD `par` integer;
