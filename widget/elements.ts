import { Clock } from './core/clock.ts';
import { define } from './core/element.ts';
import { defineShell } from './core/shell.ts';
import { SlideboardDaily } from './daily/daily.ts';
import { rankingHeight } from './ranking/size.ts';

export function defineElements(): void {
  define('slideboard-clock', Clock);
  define('slideboard-daily', SlideboardDaily);
  defineShell('ranking', () => import('./lazy/ranking.ts'), {
    takes: 'period by difficulty date league limit',
    height: rankingHeight,
  });
  defineShell('practice', () => import('./lazy/practice.ts'), {
    takes: 'size difficulty seed scramble date autostart image numbers',
    height: 'calc(100cqw + 214px)',
  });
  defineShell('replay', () => import('./lazy/replay.ts'), {
    takes: 'puzzle race player board moves notation image numbers',
    height: 'calc(100cqw + 150px)',
  });
  defineShell('race', () => import('./lazy/race.ts'), {
    takes: 'room watch size difficulty invite image numbers',
    // From 680px it has two columns, and is no taller than its board.
    height: 'clamp(450px, (680px - 100cqw) * 999, 100cqw + 260px)',
    english: true,
  });
  defineShell('teams', () => import('./lazy/teams.ts'), {
    takes: 'game invite image numbers',
    height: '538px',
    english: true,
  });
}
