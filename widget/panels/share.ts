import { html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { Result } from '../../shared/contract/today.ts';
import { makeChallengeLink, makeShareText } from '../../shared/daily/share-text.ts';
import { rename, rewordName } from '../account/name.ts';
import { timeOrDash } from '../board/meter.ts';
import { copy } from '../core/clipboard.ts';
import { button, iconButton } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { now } from '../core/now.ts';
import { View } from '../core/view.ts';
import type { Progress } from '../daily/progress.ts';
import { Actions } from '../forms/actions.ts';
import formStyles from '../forms/forms.css';
import { duelStrings } from '../friends/duel.ts';
import { findUnsentSolve } from '../store/plays.ts';
import { account } from '../strings/en/account.ts';
import { forms } from '../strings/en/forms.ts';
import type { Headline } from './verdict.ts';

const strings = { ...duelStrings, ...forms, ...account };
const COPY_ICON = 'M9 9h11v11H9zM5 15H4V4h11v1';

type Way = 'share' | 'copy';

/** A past day's best comes without its rank. */
export interface SharedSolve extends Omit<Headline, 'best'> {
  best: (Pick<Result, 'retried' | 'challenge'> & Partial<Pick<Result, 'rank'>>) | undefined;
}

/** A result that a moderator has hidden is no challenge. */
function challengeOf({ best }: Pick<SharedSolve, 'best'>): string | undefined {
  return best?.rank === null ? undefined : best?.challenge;
}

/** The button that shares the player's best, beside what there is to do next. */
class ShareView extends View {
  static override styles = formStyles;

  @property({ attribute: false }) progress!: Pick<Progress, 'puzzle' | 'challenge' | 'isSolved'>;
  @property({ attribute: false }) headline?: SharedSolve;
  /** A button in the place of the countdown to the next puzzle. */
  @property({ attribute: false }) next: unknown;
  /** The browser would neither share nor copy, so the text is shown for the player to copy. */
  @state() private stuckText?: string | undefined;
  /** The way of sharing that waits for the player's name. */
  @state() private waiting?: Way | undefined;

  private readonly actions = new Actions(this, (error) => rewordName(this.words(strings), error));

  protected override render(): unknown {
    const { progress, headline, waiting } = this;
    if (!headline) return nothing;
    if (waiting) return this.renderNaming(waiting, headline);
    const t = this.words(strings);
    const endsAt = this.store.localTime(progress.puzzle.endsAt);
    const countdown = html`<p class="quiet">${endsAt > now() ? html`${t('nextPuzzle')} <b><slideboard-clock .until=${endsAt}></slideboard-clock></b>` : ''}</p>`;
    const press = (way: Way) => (): void => {
      if (!this.needsName(headline)) return void this.actions.run('share', () => this.send(way, headline));
      this.waiting = way;
      this.widget.focusOn('.naming input');
    };
    return html`<div class="row spread" part="share">
        ${this.next || countdown}
        ${'share' in navigator ? iconButton(COPY_ICON, t('copy'), press('copy')) : ''}
        ${button(t(progress.challenge ? 'reply' : 'share'), press('share'), { kind: progress.isSolved ? 'primary' : '' })}
      </div>
      ${this.actions.renderOutcome('share')}
      ${this.stuckText ? html`<textarea readonly rows="3" aria-label=${t('share')} .value=${this.stuckText}></textarea>` : ''}`;
  }

  private get isUnsent(): boolean {
    return !!findUnsentSolve(this.store.storage, this.progress.puzzle.id);
  }

  /** A link names its player. One who has a generated name is asked once for their own. */
  private needsName(solve: SharedSolve): boolean {
    const { store } = this;
    const { id, hasGeneratedName, playOnly } = store.today.snapshot?.player ?? {};
    const wasAsked = store.storage.root.get<{ id: string }>('name-asked').id === id;
    return !!(challengeOf(solve) && hasGeneratedName && store.usesOwnPlayer && !playOnly && !wasAsked);
  }

  private renderNaming(way: Way, headline: SharedSolve): TemplateResult {
    const t = this.words(strings);
    const { store, actions } = this;
    const goOn = (): Promise<string | undefined> => {
      store.storage.root.set('name-asked', { id: store.player?.id });
      this.waiting = undefined;
      this.widget.focusOn('[part=share] > :last-child');
      return this.send(way, headline);
    };
    const save = async (typed: string): Promise<string | undefined> => {
      if (typed.trim()) await rename(store, typed);
      return goOn();
    };
    return html`<div class="box naming">
      ${actions.renderField('share', { label: t('askName'), action: t(way) }, save)}
      ${button(t('skip'), () => actions.run('share', goOn), { kind: 'link' })}
    </div>`;
  }

  private makeText({ best, timeMs, isUnranked, ...solve }: SharedSolve): string {
    const t = this.words(strings);
    const { challenge, puzzle } = this.progress;
    const { date, difficulty, par } = puzzle;
    const name = this.widget.edition ? `${t('title')} ${date}` : `Slideboard ${date} · ${t(difficulty)}`;
    const address =
      this.widget.shareUrl || document.querySelector<HTMLLinkElement>('link[rel=canonical]')?.href || '';
    const { href } = URL.canParse(address, location.href) ? new URL(address, location.href) : location;
    const result = {
      ...solve,
      heading: isUnranked ? `${name} · ${t('unrankedDay')}` : name,
      par,
      time: timeOrDash(timeMs),
      retried: isUnranked ? undefined : best?.retried,
      streak: this.store.today.snapshot?.player?.streak ?? 0,
      replyTo: challenge?.result.moveCount,
      link: makeChallengeLink(href, challengeOf({ best })),
    };
    const detail = { text: makeShareText(result, t) };
    this.emit('slideboard-share', detail);
    return String(detail.text);
  }

  /** Gives what there is to say about it. */
  private async send(way: Way, headline: SharedSolve): Promise<string | undefined> {
    const text = this.makeText(headline);
    const t = this.words(strings);
    const caveat = this.isUnsent && !headline.best && !headline.isUnranked ? t('sharedUnsent') : undefined;
    try {
      if (way === 'share') return await navigator.share({ text }).then(() => caveat);
    } catch (error) {
      if ((error as Error).name === 'AbortError') return undefined;
    }
    this.stuckText = (await copy(text)) ? undefined : text;
    return [t(this.stuckText ? 'copyFailed' : 'copied'), caveat].filter(Boolean).join(' ');
  }
}

define('slideboard-share', ShareView);
