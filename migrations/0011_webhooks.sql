CREATE TABLE `webhook_deliveries` (
	`webhook_id` text NOT NULL,
	`id` text NOT NULL,
	`type` text NOT NULL,
	`date` text,
	`state` text NOT NULL,
	`created_at` integer NOT NULL,
	`attempts` integer NOT NULL,
	`next_attempt_at` integer,
	`detail` text,
	PRIMARY KEY(`webhook_id`, `id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `webhooks` (
	`id` text PRIMARY KEY NOT NULL,
	`edition` text NOT NULL,
	`url` text NOT NULL,
	`format` text NOT NULL,
	`link` text NOT NULL,
	`secret` text NOT NULL,
	`active` integer NOT NULL,
	`created_at` integer NOT NULL,
	`opened_through` text NOT NULL,
	`closed_through` integer NOT NULL,
	`due_at` integer
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `webhooks_by_edition` ON `webhooks` (`edition`);--> statement-breakpoint
CREATE INDEX `webhooks_by_due` ON `webhooks` (`due_at`);