CREATE TABLE `finishes` (
	`player_id` text NOT NULL,
	`puzzle_id` text NOT NULL,
	`move_count` integer NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`player_id`, `puzzle_id`)
) WITHOUT ROWID;
