import { define } from './core/define.ts';
import { SlideboardDaily } from './tags/daily.ts';
import { SlideboardLearn } from './tags/learn.ts';
import { SlideboardPractice } from './tags/practice.ts';
import { SlideboardRace } from './tags/race.ts';
import { SlideboardRanking } from './tags/ranking.ts';
import { SlideboardReplay } from './tags/replay.ts';
import { SlideboardTeams } from './tags/teams.ts';

export function defineElements(): void {
  define('slideboard-daily', SlideboardDaily);
  define('slideboard-ranking', SlideboardRanking);
  define('slideboard-practice', SlideboardPractice);
  define('slideboard-learn', SlideboardLearn);
  define('slideboard-replay', SlideboardReplay);
  define('slideboard-race', SlideboardRace);
  define('slideboard-teams', SlideboardTeams);
}
