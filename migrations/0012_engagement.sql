CREATE TABLE `engagement_days` (
	`edition` text NOT NULL,
	`date` text NOT NULL,
	`counted_on` integer NOT NULL,
	`started` integer NOT NULL,
	`finished` integer NOT NULL,
	`finished_unranked` integer NOT NULL,
	`new_players` integer NOT NULL,
	`back_1` integer NOT NULL,
	`back_7` integer NOT NULL,
	`back_30` integer NOT NULL,
	`medians` text NOT NULL,
	PRIMARY KEY(`edition`, `date`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `engagement_days_by_counting` ON `engagement_days` (`counted_on`,`edition`);--> statement-breakpoint
CREATE TABLE `first_days` (
	`player_id` text NOT NULL,
	`edition` text NOT NULL,
	`date` text NOT NULL,
	PRIMARY KEY(`player_id`, `edition`)
) WITHOUT ROWID;
