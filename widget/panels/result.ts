import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { isOwnPage } from '../account/open-window.ts';
import { timeOrDash } from '../board/meter.ts';
import sheetStyles from '../board/sheet.css';
import { hasJustEnded, sheet } from '../board/sheet.ts';
import { button, figures } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { View } from '../core/view.ts';
import { describeRanks } from '../daily/cards.ts';
import type { Progress } from '../daily/progress.ts';
import formStyles from '../forms/forms.css';
import { account } from '../strings/en/account.ts';
import { result } from '../strings/en/result.ts';
import styles from './result.css';
import './share.ts';
import { headlineOf, remarksOn, whyUnranked } from './verdict.ts';

const strings = { ...result, ...account };
/** The shortest streak that is worth an offer to keep it. */
const MIN_KEPT_STREAK = 2;

/** The result of a solved puzzle or, before another try, the best that stands. Fires `try-again`. */
class ResultView extends View {
  static override styles = [formStyles, sheetStyles, styles];

  @property({ attribute: false }) progress!: Progress;

  /** The solve on the board was made a moment before its sheet appeared. */
  private isFresh: boolean | undefined;

  private get streak(): number {
    return this.store.today.snapshot?.player?.streak ?? 0;
  }

  /** The offer is made on one puzzle's result. A frame that will forget the player makes it each time. */
  private get offersToKeep(): boolean {
    const { store, widget, progress } = this;
    const player = store.today.snapshot?.player;
    if (!progress.isSolved || !store.usesOwnPlayer || !player || player.playOnly) return false;
    if (widget.restricted && !store.storage.isLasting) return true;
    const { puzzleId = progress.puzzle.id } = store.storage.root.get<{ puzzleId: string }>('keep-offer');
    return !player.hasPasskey && this.streak >= MIN_KEPT_STREAK && puzzleId === progress.puzzle.id;
  }

  protected override willUpdate(): void {
    const { progress } = this;
    this.isFresh = progress.isSolved ? (this.isFresh ?? hasJustEnded(progress.game)) : undefined;
  }

  protected override render(): unknown {
    const t = this.words(strings);
    const { progress, store } = this;
    const isClosed = Date.parse(progress.puzzle.closesAt) <= store.now();
    const remarks = remarksOn(t, progress, isClosed).map(
      (remark) => html`<p class="quiet remark">${remark}</p>`,
    );
    const share = html`<slideboard-share .progress=${progress}></slideboard-share>`;
    if (!progress.isSolved) return [remarks, share];
    const { moveCount = 0, timeMs, best } = headlineOf(progress) ?? {};
    const content = html`${this.renderLead()}
      ${figures('result', [
        [t('moves'), moveCount],
        [t('time'), timeOrDash(timeMs)],
        [t('par'), progress.puzzle.par],
        [t('points'), best?.rank ? best.points : '–'],
      ])}
      ${this.renderFacts()}${remarks}${share}${this.renderLinks()}`;
    return sheet(content, !!this.isFresh);
  }

  protected override firstUpdated(): void {
    // Otherwise a browser that is short of room may clear the player. It can say no, which changes nothing here.
    if (isOwnPage(this) && this.store.storage.isLasting) void navigator.storage?.persist();
  }

  protected override updated(): void {
    const { root } = this.store.storage;
    if (this.offersToKeep && !root.keys('keep-offer')[0])
      root.set('keep-offer', { puzzleId: this.progress.puzzle.id });
  }

  private renderLead(): TemplateResult {
    const t = this.words(strings);
    const { progress, streak } = this;
    const { puzzle, ownSolve } = progress;
    const { moveCount = 0, best } = headlineOf(progress) ?? {};
    const isNewBest =
      best?.rank &&
      ownSolve?.receipt?.score?.moveCount === moveCount &&
      moveCount < (ownSolve.receipt.bestBefore ?? 0);
    const isOlder = ownSolve ? ownSolve.moveCount > moveCount : best && !puzzle.contest;
    return html`<div class="lead">
      <h3>${t(isNewBest ? 'newBest' : isOlder ? 'yourBest' : 'congratulations')}</h3>
      ${this.renderRanks()}
      ${streak ? html`<p class="streak">${t('streakOf', { days: streak })}</p>` : ''}
    </div>`;
  }

  private renderRanks(): TemplateResult {
    const t = this.words(strings);
    const { progress } = this;
    const ranks = headlineOf(progress)?.best ? describeRanks(t, progress) : [];
    const lines = ranks.map(({ label, text }, at) => {
      const line = html`<b>${text}</b>`;
      const isLink = at === 0 && !this.widget.hidesRankings;
      return html`<p>${label && html`<span><bdi>${label}</bdi> · </span>`}${isLink ? button(line, () => this.openPanel({ name: 'rankings' }), { kind: 'link' }) : line}</p>`;
    });
    return html`<div class="ranks">${lines[0] ? lines : html`<p><b>${t(whyUnranked(progress))}</b></p>`}</div>`;
  }

  private renderFacts(): unknown {
    const t = this.words(strings);
    const { ownSolve, puzzle } = this.progress;
    const { optimal } = puzzle;
    const { moveCount = 0 } = headlineOf(this.progress) ?? {};
    const facts = [
      ownSolve && ownSolve.moveCount > moveCount && t('thisTry', { moves: ownSolve.moveCount }),
      optimal &&
        `${t('bestPossible', { moves: optimal })}${optimal === moveCount ? ` ★ ${t('perfect')}` : ''}`,
    ].filter(Boolean);
    return facts[0] ? html`<p class="quiet facts">${facts.join(' · ')}</p>` : '';
  }

  private renderLinks(): TemplateResult {
    const t = this.words(strings);
    const link = (label: string, press: () => void): TemplateResult => button(label, press, { kind: 'link' });
    const hasRecord = this.store.player && !this.store.today.snapshot?.player?.banned;
    return html`<div class="row links">
      ${this.progress.puzzle.contest ? '' : link(t('tryAgain'), () => this.notify('try-again'))}
      ${hasRecord ? link(t('statistics'), () => this.openPanel({ name: 'statistics' })) : ''}
      ${this.offersToKeep ? link(t('keepMyStreak'), () => this.openPanel({ name: 'keepStreak' })) : ''}
    </div>`;
  }
}

define('slideboard-result', ResultView);
