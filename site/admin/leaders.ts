import { html, type TemplateResult } from 'lit';
import { getRanking } from '../../shared/client/calls/rankings.ts';
import type { Entry } from '../../shared/contract/rankings.ts';
import { DIFFICULTIES, type Difficulty } from '../../shared/engine/difficulty.ts';
import { formatTime } from '../../shared/engine/time.ts';

const SHOWN = 5;

/** The top of one of a day's rankings. */
export interface Leaders {
  puzzleId: string;
  difficulty: Difficulty;
  by: 'moves' | 'time';
  entries: Entry[];
}

/** A cheat is first seen at the top of a ranking, and their name alone may not find them: others can share it. */
export function loadLeaders(date: string): Promise<Leaders[]> {
  const rankings = DIFFICULTIES.flatMap((difficulty) =>
    (['moves', 'time'] as const).map(async (by) => {
      // A page around a player, even one who does not exist, is never stale.
      const query = { date, difficulty, by, limit: SHOWN, around: 'nobody' };
      const { ranking, entries } = await getRanking({ api: location.origin }, 'daily', query);
      return { puzzleId: ranking, difficulty, by, entries };
    }),
  );
  return Promise.all(rankings);
}

export function renderLeaders(rankings: Leaders[], openPlayer: (id: string) => void): TemplateResult {
  const ranked = rankings.filter(({ entries }) => entries.length > 0);
  const renderEntry = ({ player, moveCount, timeMs }: Entry): TemplateResult =>
    html`<button @click=${() => openPlayer(player.id)}
      ><bdi>${player.name}</bdi> <span class="quiet">${timeMs === undefined ? moveCount : formatTime(timeMs)}</span></button>`;
  return html`<h2>Leaders</h2>
    <ul id="leaders">${ranked.map(({ difficulty, by, entries }) => html`<li class="row"><span>${difficulty}, by ${by}:</span>${entries.map(renderEntry)}</li>`)}</ul>
    ${ranked.length > 0 ? '' : html`<p>Nobody is ranked on this day.</p>`}`;
}
