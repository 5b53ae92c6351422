ALTER TABLE `puzzles` ADD `shortest` text;--> statement-breakpoint
ALTER TABLE `puzzles` ADD `searched` integer DEFAULT false NOT NULL;