import { html, type TemplateResult } from 'lit';
import type { Score } from '../../shared/contract/scores.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { copy } from '../core/clipboard.ts';
import { button } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Actions } from '../core/forms.ts';
import { forms } from '../strings/en/forms.ts';
import { result } from '../strings/en/result.ts';
import type { Play } from './saved.ts';

const strings = { ...result, ...forms };
const SQUARES = 5;

/** The Share button, and the countdown to the next puzzle. */
export class Sharing {
  private readonly actions: Actions;
  /** Text that the browser would neither share nor copy, shown for the player to copy. */
  private stuck = '';

  constructor(private readonly host: SlideboardElement) {
    this.actions = new Actions(host);
  }

  render(play: Play, score: Score | undefined): TemplateResult {
    const t = this.host.words(strings);
    const left = Date.parse(play.puzzle.endsAt) - this.host.server.now();
    return html`<div class="row spread" part="share">
        <p class="quiet">${left > 0 ? html`${t('nextPuzzle')} <b><slideboard-clock .until=${Date.now() + left}></slideboard-clock></b>` : ''}</p>
        ${button(t('share'), () => this.actions.run('share', () => this.share(this.textOf(play, score))), { kind: 'primary' })}
      </div>
      ${this.actions.renderOutcome('share')}
      ${this.stuck && html`<textarea readonly rows="4" aria-label=${t('share')} .value=${this.stuck}></textarea>`}`;
  }

  /** It tells how well the puzzle went, and nothing of how. */
  private textOf({ puzzle, game }: Play, score: Score | undefined): string {
    const t = this.host.words(strings);
    const time = formatTime(score?.timeMs ?? game.elapsed(0));
    const filled = Math.max(1, Math.min(SQUARES, Math.floor((SQUARES * puzzle.par) / game.moveCount)));
    return [
      `Slideboard ${puzzle.date} · ${t(puzzle.difficulty)}`,
      '🟩'.repeat(filled) + '⬜'.repeat(SQUARES - filled),
      t('shareLine', { moves: game.moveCount, par: puzzle.par, time }),
      this.host.option('shareUrl') ||
        document.querySelector<HTMLLinkElement>('link[rel=canonical]')?.href ||
        location.href,
    ].join('\n');
  }

  private async share(text: string): Promise<string | undefined> {
    const t = this.host.words(strings);
    try {
      await navigator.share({ text });
      return undefined;
    } catch (error) {
      if ((error as Error).name === 'AbortError') return undefined;
      this.stuck = (await copy(text)) ? '' : text;
      return t(this.stuck ? 'copyFailed' : 'copied');
    }
  }
}
