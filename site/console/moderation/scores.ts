// A score as a moderator sees it, among the leaders and on a player's card.
import { html, type TemplateResult } from 'lit';
import type { AssessedScore, Leaders } from '../../../shared/contract/fair-play.ts';
import type { PlayerName } from '../../../shared/contract/players.ts';
import { formatTime } from '../../../shared/engine/time.ts';
import { countOf, isolate } from '../../../shared/text.ts';
import { button } from '../../../widget/core/controls.ts';
import { badge } from '../controls.ts';
import type { Panel } from '../panel.ts';

export const SEALED = 'The replay comes when the contest closes.';

type Score = Pick<AssessedScore, 'id' | 'moveCount' | 'moves' | 'repeated'> & Partial<AssessedScore>;

export function describeSolve({
  moveCount,
  timeMs,
}: Partial<Record<'moveCount' | 'timeMs', number | null>>): string {
  const time = typeof timeMs === 'number' ? formatTime(timeMs) : 'untimed';
  return moveCount ? `${countOf(moveCount, 'move')}, ${time}` : time;
}

/** How much the marks on a page of leaders mean, and how much their absence does. */
export function explainMarks({ leaders, tooEasy }: Leaders): string {
  if (!leaders[0]?.score) return 'This day’s moves are no longer kept, so nothing can be checked or hidden.';
  return tooEasy
    ? 'On this board people may well find the shortest way, so no solve is marked as machine-like.'
    : 'Solves that look machine-made are marked. A mark is advice, not proof, and players never see it. An expert can earn one after many tries, and a program can avoid it.';
}

/** The player who was copied is marked too, so a repeat says which of them came first. */
export function renderMarks(score: Score, player: PlayerName): TemplateResult {
  const { machineLike, reasons, repeated, firstSentBy: first } = score;
  const sender = first && `${first.id === player.id ? 'This player' : isolate(first.name)} sent them first.`;
  return html`${machineLike ? html`<p class="line">${badge(true, 'Machine-like')} ${reasons?.join(' ')}</p>` : ''}
    ${repeated ? html`<p class="line">${badge(true, 'Repeat')} Same moves as another player, once loops are cut. ${sender}</p>` : ''}`;
}

/** Watch, and Hide or Restore, for the scores of one list. One replay is open at a time. */
export class ScoreTools {
  private watched: { scoreId: string; board: string } | undefined;

  constructor(private readonly panel: Panel) {}

  render(
    player: PlayerName,
    score: Score,
    isHidden: boolean,
    getBoard: () => Promise<string>,
  ): TemplateResult {
    const { panel } = this;
    const { session, scope } = panel;
    const length = countOf(score.moveCount, 'move');
    const board = this.watched?.scoreId === score.id ? this.watched.board : undefined;
    const watch = async (): Promise<undefined> => {
      this.watched = board ? undefined : { scoreId: score.id, board: await getBoard() };
      setTimeout(() =>
        panel.querySelector(`[data-score="${score.id}"]`)?.scrollIntoView({ block: 'nearest' }),
      );
    };
    const setHidden = (hidden: boolean): Promise<void> =>
      session.change(async () => {
        await scope.send('PATCH', `/players/${player.id}/scores/${score.id}`, { body: { hidden } });
        this.watched = undefined;
        const undo = hidden ? html` ${button('Undo', () => setHidden(false), { kind: 'link' })}` : '';
        return html`${hidden ? 'Hid' : 'Restored'} the score of ${length} by <bdi>${player.name}</bdi>.${undo}`;
      });
    const action = isHidden ? 'Restore' : 'Hide';
    return html`<span class="row end">
        ${score.moves && html`<button aria-label="Watch ${length} by ${player.name}" aria-expanded=${!!board} @click=${() => session.run(watch)}>Watch</button>`}
        <button aria-label="${action} ${length} by ${player.name}" @click=${() => setHidden(!isHidden)}>${action}</button>
      </span>
      ${renderMarks(score, player)}
      ${board && html`<slideboard-replay data-score=${score.id} board=${board} moves=${score.moves}></slideboard-replay>`}`;
  }
}
