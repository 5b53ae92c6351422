import { accountFeature } from './account/index.ts';
import { admissionFeature } from './admission/index.ts';
import { digestFeature } from './digest/index.ts';
import { drawsFeature } from './draws/index.ts';
import { editionsFeature } from './editions/index.ts';
import { engagementFeature } from './engagement/index.ts';
import type { Feature } from './feature.ts';
import { finishesFeature } from './finishes/index.ts';
import { gamesFeature } from './games/index.ts';
import { leadersFeature } from './leaders/index.ts';
import { leaguesFeature } from './leagues/index.ts';
import { linksFeature } from './links/index.ts';
import { membershipFeature } from './membership/index.ts';
import { pagesFeature } from './pages/index.ts';
import { passkeysFeature } from './passkeys/index.ts';
import { playersFeature } from './players/index.ts';
import { puzzlesFeature } from './puzzles/index.ts';
import { racesFeature } from './races/index.ts';
import { rankingsFeature } from './rankings/index.ts';
import { retentionFeature } from './retention/index.ts';
import { scoresFeature } from './scores/index.ts';
import { statisticsFeature } from './statistics/index.ts';
import { statusFeature } from './status/index.ts';
import { studioFeature } from './studio/index.ts';
import { todayFeature } from './today/index.ts';
import { usageFeature } from './usage/index.ts';
import { webhooksFeature } from './webhooks/index.ts';

/** The one list of features: add a new one here. Each may use those before it. */
const listed: Feature[] = [
  editionsFeature,
  puzzlesFeature,
  playersFeature,
  admissionFeature,
  linksFeature,
  passkeysFeature,
  leaguesFeature,
  rankingsFeature,
  scoresFeature,
  drawsFeature,
  finishesFeature,
  engagementFeature,
  retentionFeature,
  membershipFeature,
  racesFeature,
  gamesFeature,
  statisticsFeature,
  digestFeature,
  todayFeature,
  studioFeature,
  leadersFeature,
  usageFeature,
  webhooksFeature,
  statusFeature,
  pagesFeature,
];

/** With export, deletion, merges and bans, which reach every listed feature. */
export const features: Feature[] = [...listed, accountFeature(listed)];
