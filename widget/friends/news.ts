import { html } from 'lit';
import type { PlayerName } from '../../shared/contract/players.ts';
import { isolate } from '../../shared/text.ts';
import type { View } from '../core/view.ts';
import type { Progress } from '../daily/progress.ts';
import { friendsOf } from '../store/lists.ts';
import { friends } from '../strings/en/friends.ts';

const MAX_NAMES = 2;

/** Which friends have solved a puzzle today and, before the player has, who among them all won yesterday. */
export function renderFriendsNews(view: View, { puzzle, best, isSolved }: Progress): unknown {
  const t = view.words(friends);
  const { today, yesterday } = friendsOf(view.store);
  const namesOf = (players: PlayerName[]): string => {
    const names = players
      .slice(0, MAX_NAMES)
      .map(({ id, name }) => (id === view.store.player?.id ? t('you') : isolate(name)));
    return `${names.join(', ')}${players.length > MAX_NAMES ? ` +${players.length - MAX_NAMES}` : ''}`;
  };
  const last = yesterday.find(({ difficulty }) => difficulty === puzzle.difficulty) ?? yesterday[0];
  const lines = [
    today[0] && t('playedToday', { names: namesOf(today) }),
    last && !best && !isSolved && t('wonYesterday', { names: namesOf(last.winners), moves: last.moveCount }),
  ].filter(Boolean);
  return lines[0] && html`<div class="friends-news quiet">${lines.map((line) => html`<p>${line}</p>`)}</div>`;
}
