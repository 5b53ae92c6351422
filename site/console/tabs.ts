// What the console shows: each tab, by its name in the address, and its panels from the top.
import { Engagement } from './engagement/panel.ts';
import { Leaders } from './moderation/leaders.ts';
import { Bans, PlayerSearch, SetApart } from './moderation/search.ts';
import { Editions } from './operator/editions.ts';
import { Leagues, RankingExport } from './operator/leagues.ts';
import { Messages } from './operator/messages.ts';
import { Usage } from './operator/usage.ts';
import { Warnings } from './operator/warnings.ts';
import type { Panel } from './panel.ts';
import type { Scope } from './session.ts';
import { Calendar } from './studio/calendar.ts';
import { Contest } from './studio/contest.ts';
import { Embedding } from './studio/embedding.ts';
import { Export } from './studio/export.ts';
import { Keys, NewKeys } from './studio/keys.ts';
import { Settings } from './studio/settings.ts';
import { Webhooks } from './webhooks.ts';

export type PanelClass = new (scope: Scope) => Panel;

interface Layout {
  /** These stand at the top of every tab. */
  always: PanelClass[];
  tabs: Record<string, PanelClass[]>;
}

export const OPERATOR: Layout = {
  always: [NewKeys, Warnings, Usage],
  tabs: {
    day: [Leaders],
    engagement: [Engagement],
    players: [PlayerSearch, SetApart, Bans],
    messages: [Messages],
    leagues: [Leagues],
    editions: [Editions],
    webhooks: [Webhooks],
    export: [RankingExport],
  },
};

/** An edition's studio, which is the same for its editor and for the operator. */
export const STUDIO: Layout = {
  always: [NewKeys],
  tabs: {
    calendar: [Calendar],
    settings: [Settings, Export],
    embed: [Embedding],
    players: [PlayerSearch, Leaders, SetApart, Bans],
    contest: [Contest],
    engagement: [Engagement],
    webhooks: [Webhooks],
    keys: [Keys],
  },
};
