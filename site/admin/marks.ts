// What a moderator is told about a solve that looks machine-made or copied.
import { html, type TemplateResult } from 'lit';
import type { AssessedScore, Leaders } from '../../shared/contract/fair-play.ts';
import { isolate } from '../../shared/text.ts';

export const REPEATED = 'Same moves as another player, once loops are cut';

/** How much the marks on a page of leaders mean, and how much their absence does. */
export function explainMarks({ leaders, tooEasy }: Leaders): string {
  if (!leaders[0]?.score) return 'This day’s moves are no longer kept, so nothing can be checked or hidden.';
  return tooEasy
    ? 'On this board people may well find the shortest way, so no solve is marked as machine-like.'
    : 'Solves that look machine-made are marked. A mark is advice, not proof, and players never see it. An expert can earn one after many tries, and a program can avoid it.';
}

/** The player who was copied is marked too, so the mark says which of them came first. */
function nameFirstSender({ firstSentBy }: AssessedScore, playerId: string): string {
  if (!firstSentBy) return '';
  return `${firstSentBy.id === playerId ? 'This player' : isolate(firstSentBy.name)} sent them first.`;
}

export function renderMarks(score: AssessedScore, playerId: string): TemplateResult {
  const { machineLike, reasons, repeated } = score;
  return html`${machineLike ? html`<p class="line"><span class="badge">Machine-like</span> ${reasons.join(' ')}</p>` : ''}
    ${repeated ? html`<p class="line"><span class="badge">Repeat</span> ${REPEATED}. ${nameFirstSender(score, playerId)}</p>` : ''}`;
}
