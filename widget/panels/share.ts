import { html, nothing } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { TodaysPuzzle } from '../../shared/contract/today.ts';
import { timeOrDash } from '../board/meter.ts';
import { copy } from '../core/clipboard.ts';
import { button } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { now } from '../core/now.ts';
import { View } from '../core/view.ts';
import type { Progress } from '../daily/progress.ts';
import { Actions } from '../forms/actions.ts';
import formStyles from '../forms/forms.css';
import { forms } from '../strings/en/forms.ts';
import { result } from '../strings/en/result.ts';
import { type Headline, headlineOf } from './verdict.ts';

const strings = { ...result, ...forms };
const SQUARES = 5;

/** The button that shares the player's best, and the countdown to the next puzzle. */
class ShareView extends View {
  static override styles = formStyles;

  @property({ attribute: false }) progress?: Progress;
  /** The browser would neither share nor copy, so the text is shown for the player to copy. */
  @state() private stuckText?: string | undefined;

  private readonly actions = new Actions(this);

  protected override render(): unknown {
    const { progress, actions } = this;
    const headline = progress && headlineOf(progress);
    if (!headline) return nothing;
    const t = this.words(strings);
    const endsAt = this.store.localTime(progress.puzzle.endsAt);
    const text = (): string => {
      const detail = { text: this.makeText(progress.puzzle, headline) };
      this.emit('slideboard-share', detail);
      return String(detail.text);
    };
    const share = (): Promise<void> => actions.run('share', () => this.share(text()));
    return html`<div class="row spread" part="share">
        <p class="quiet">${endsAt > now() ? html`${t('nextPuzzle')} <b><slideboard-clock .until=${endsAt}></slideboard-clock></b>` : ''}</p>
        ${'share' in navigator ? button(t('copy'), () => actions.run('share', () => this.copy(text()))) : ''}
        ${button(t('share'), share, { kind: progress.isSolved ? 'primary' : '' })}
      </div>
      ${actions.renderOutcome('share')}
      ${this.stuckText ? html`<textarea readonly rows="3" aria-label=${t('share')} .value=${this.stuckText}></textarea>` : ''}`;
  }

  /** It tells how well the puzzle went, and nothing of how. */
  private makeText({ date, difficulty, par }: TodaysPuzzle, { moveCount, timeMs, best }: Headline): string {
    const t = this.words(strings);
    const filled = Math.max(1, Math.min(SQUARES, Math.floor((SQUARES * par) / moveCount)));
    const days = this.store.today.snapshot?.player?.streak ?? 0;
    const { helped, finish, ownSolve } = this.progress ?? {};
    const name = this.widget.edition ? `${t('title')} ${date}` : `Slideboard ${date} · ${t(difficulty)}`;
    return [
      `${name}${!best && (helped || finish || ownSolve?.receipt?.refusal === 'not_vouched') ? ` · ${t('unrankedDay')}` : ''}`,
      '🟩'.repeat(filled) + '⬜'.repeat(SQUARES - filled),
      t('shareLine', { moves: moveCount, par, time: timeOrDash(timeMs) }),
      ...(days > 1 ? [`🔥 ${t('streakOf', { days })}`] : []),
      this.widget.shareUrl ||
        document.querySelector<HTMLLinkElement>('link[rel=canonical]')?.href ||
        location.href,
    ].join('\n');
  }

  private async share(text: string): Promise<string | undefined> {
    try {
      await navigator.share({ text });
      return undefined;
    } catch (error) {
      return (error as Error).name === 'AbortError' ? undefined : this.copy(text);
    }
  }

  private async copy(text: string): Promise<string> {
    this.stuckText = (await copy(text)) ? undefined : text;
    return this.words(strings)(this.stuckText ? 'copyFailed' : 'copied');
  }
}

define('slideboard-share', ShareView);
