import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Score } from '../../shared/contract/scores.ts';
import { hueOfStage, nameOfStage } from '../../shared/daily/share-text.ts';
import { isOwnPage } from '../account/open-window.ts';
import { timeOrDash } from '../board/meter.ts';
import sheetStyles from '../board/sheet.css';
import { hasJustEnded, sheet } from '../board/sheet.ts';
import { button, figures } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { formatRating } from '../core/formats.ts';
import { View } from '../core/view.ts';
import { openPanel } from '../daily/panel.ts';
import type { Progress } from '../daily/progress.ts';
import formStyles from '../forms/forms.css';
import { Befriending } from '../friends/befriending.ts';
import { duelStrings, renderHeadToHead, whoWon } from '../friends/duel.ts';
import friendStyles from '../friends/friends.css';
import { LESSONS } from '../learn/lessons.ts';
import { resultOf } from '../store/snapshot.ts';
import { account } from '../strings/en/account.ts';
import { notices } from '../strings/en/notices.ts';
import { ranking } from '../strings/en/ranking.ts';
import styles from './result.css';
import './share.ts';
import { describeRanks, type Headline, headlineOf, markOf, remarksOn, whyUnranked } from './verdict.ts';

const strings = { ...duelStrings, ...account, ...ranking };
/** Streaks that are marked, as is every hundredth day. */
const MILESTONES = [3, 7, 14, 30, 50, 365];
/** The shortest streak that is worth an offer to keep it. */
const MIN_KEPT_STREAK = 2;

/** The result of a solved puzzle or, before another try, the best that stands. Fires `try-again` and `level`. */
class ResultView extends View {
  static override styles = [formStyles, sheetStyles, friendStyles, styles];

  @property({ attribute: false }) progress!: Progress;

  /** The solve on the board was made a moment before its sheet appeared. */
  private isFresh: boolean | undefined;

  /** The solve on the board is news, and its score has not been read out. */
  private isUntold = false;
  private readonly befriending = new Befriending(this, () =>
    this.progress.isSolved ? this.progress.challenge : undefined,
  );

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
    if (this.isFresh === undefined && progress.ownSolve)
      this.isUntold = progress.ownSolve.delivery !== 'done' || hasJustEnded(progress.game);
    this.isFresh = progress.isSolved ? (this.isFresh ?? hasJustEnded(progress.game)) : undefined;
  }

  protected override render(): unknown {
    const t = this.words(strings);
    const { progress, befriending } = this;
    const { puzzle, challenge } = progress;
    const headline = headlineOf(progress);
    const remarks = this.remarks.map((remark) => html`<p class="quiet remark">${remark}</p>`);
    const next =
      progress.isSolved && ((challenge && befriending.renderButton(challenge)) ?? this.renderNext());
    const share = html`<slideboard-share .progress=${progress} .headline=${headline} .next=${next}></slideboard-share>`;
    if (!progress.isSolved || !headline) return [remarks, share];
    const { moveCount, timeMs, best } = headline;
    const story = challenge
      ? [renderHeadToHead(t, challenge, headline), befriending.renderNote(challenge)]
      : [
          figures('result', [
            [t('moves'), moveCount],
            [t('time'), timeOrDash(timeMs)],
            [t('par'), puzzle.par],
            [t('points'), best?.rank ? best.points : '–'],
          ]),
          this.renderDetails(headline),
          this.renderRecord(),
        ];
    return sheet(
      html`${this.renderLead(headline)}${story}${remarks}${share}${this.renderLinks()}`,
      !!this.isFresh,
    );
  }

  private get remarks(): string[] {
    const t = this.words(strings);
    const { progress, store } = this;
    const { puzzle, ownSolve, best, isSolved } = progress;
    const { score, before } = ownSolve?.receipt ?? {};
    return [
      ownSolve && best && ownSolve.moveCount > best.moveCount && t('thisTry', { moves: ownSolve.moveCount }),
      isSolved && best?.rank && !best.people && store.today.snapshot?.player?.setApart && t('setApart'),
      score?.rating && before && !before.rating && t('ratingLine'),
      ...remarksOn(t, progress, Date.parse(puzzle.closesAt) <= store.now()),
    ].filter((remark): remark is string => !!remark);
  }

  protected override firstUpdated(): void {
    // Otherwise a browser that is short of room may clear the player. It can say no, which changes nothing here.
    if (isOwnPage(this) && this.store.storage.isLasting) void navigator.storage?.persist();
  }

  protected override updated(): void {
    const { storage } = this.store;
    const { root } = storage;
    const { ownSolve, challenge, puzzle } = this.progress;
    const score = this.isUntold && ownSolve?.receipt?.score;
    if (score) {
      this.isUntold = false;
      this.announce(score);
    }
    // Tomorrow, both solves can be watched.
    if (challenge && storage.get<{ code: string }>('challenge').code !== challenge.code)
      storage.set('challenge', { code: challenge.code, puzzleId: puzzle.id });
    if (this.offersToKeep && !root.keys('keep-offer')[0])
      root.set('keep-offer', { puzzleId: this.progress.puzzle.id });
  }

  /** The ranks are those of the player's best, which this solve may not be. */
  private announce({ moveCount, points, best }: Score): void {
    const t = this.words(strings);
    const ranks = moveCount === best.moveCount ? describeRanks(t, this.progress) : [];
    const places = ranks.map(({ label, text }) => (label ? `${label}: ${text}` : text)).join('. ');
    this.widget.announce(
      `${t('congratulations')} ${t('moves')}: ${moveCount}. ${t('points')}: ${points}. ${places}`,
    );
  }

  private renderLead({ moveCount, best }: Headline): TemplateResult {
    const t = this.words(strings);
    const { progress } = this;
    const { puzzle, challenge } = progress;
    const mark = markOf(progress, this.store.today.snapshot);
    const over = moveCount - puzzle.par;
    const verdict = t(over > 0 ? 'overPar' : over < 0 ? 'underPar' : 'onPar', { moves: Math.abs(over) });
    const isPerfect = puzzle.optimal === moveCount;
    const percent = !challenge && !puzzle.contest && best?.rank && best.betterThan;
    return html`<div class="lead">
      ${mark || isPerfect ? html`<p class="mark">${mark && t(mark)} ${isPerfect ? `★\u00a0${t('perfect')}` : ''}</p>` : ''}
      <h3>${challenge ? whoWon(t, challenge, moveCount) : verdict}</h3>
      ${percent ? html`<p class="beaten">${t('betterThan', { percent })}</p>` : ''}
      ${this.renderRanks()}
    </div>`;
  }

  private renderRanks(): TemplateResult {
    const t = this.words(strings);
    const { progress } = this;
    const ranks = headlineOf(progress)?.best ? describeRanks(t, progress) : [];
    const lines = ranks.map(({ label, text }, at) => {
      const line = html`<b>${text}</b>`;
      const isLink = at === 0 && !this.widget.hidesRankings;
      return html`<p>${label && html`<bdi>${label}</bdi><span> · </span>`}${isLink ? button(line, () => openPanel(this, { name: 'rankings' }), { kind: 'link' }) : line}</p>`;
    });
    return html`<div class="ranks">${lines[0] ? lines : html`<p><b>${t(whyUnranked(progress))}</b></p>`}</div>`;
  }

  /** The splits, the stage that cost the most, and the best possible: as many of them as there is room for. */
  private renderDetails({ splits, moveCount }: Headline): TemplateResult {
    const t = this.words(strings);
    const { optimal } = this.progress.puzzle;
    const nameOf = (stage: number): string => nameOfStage(t, stage, splits.length);
    const bars = splits.map(
      (
        moves,
        at,
      ) => html`<span role="img" aria-label=${t('stageMoves', { stage: nameOf(at), moves })} title=${nameOf(at)}
        .style=${`flex-grow:${moves};--hue:${hueOfStage(at, splits.length)}`}>${moves}</span>`,
    );
    const worst = splits.indexOf(Math.max(...splits));
    const lesson = LESSONS.findIndex(
      ({ title }) => title === (worst < splits.length - 1 ? 'lessonRow' : 'lessonColumns'),
    );
    const learn = button(t('seeLesson'), () => openPanel(this, { name: 'howToPlay', lesson }), {
      kind: 'link',
    });
    return html`<div class="details">
      ${bars[0] && html`<div class="splits" part="splits">${bars}</div>`}
      ${bars[1] && optimal !== moveCount ? html`<p class="quiet advice">${t('costliest', { stage: nameOf(worst) })} ${learn}</p>` : ''}
      ${optimal ? html`<p class="quiet optimal">${t('bestPossible', { moves: optimal })}</p>` : ''}
    </div>`;
  }

  private renderRecord(): unknown {
    const t = this.words(strings);
    const { streak } = this;
    const { rating, missed } = this.store.today.snapshot?.player ?? {};
    if (!streak) return '';
    const days = t('streakOf', { days: streak });
    const rated = rating && `${t('rating')} ${formatRating(rating, t.locale)}`;
    const open = (): void => openPanel(this, { name: 'rankings', tab: 'rating' });
    // The day that can be mended is the more urgent, and there is room for one.
    const mend =
      missed &&
      button(
        this.words(notices)('mendStreak', { days: missed.streak }),
        () => openPanel(this, { name: 'pastPuzzle', date: missed.date }),
        { kind: 'link' },
      );
    return html`<p class="record-line">
      ${MILESTONES.includes(streak) || streak % 100 === 0 ? html`<b class="mark"><span aria-hidden="true">🔥</span> ${days}</b>` : html`<span>${days}</span>`}
      ${mend || (rated ? (this.widget.hidesRankings ? html`<span>${rated}</span>` : button(rated, open, { kind: 'link' })) : '')}
    </p>`;
  }

  /** The next level up that is still to be solved, then an easier one, and last the mini on our own pages. */
  private renderNext(): TemplateResult | undefined {
    const t = this.words(strings);
    const { puzzle } = this.progress;
    const { snapshot } = this.store.today;
    if (this.widget.edition || !snapshot) return undefined;
    const open = snapshot.puzzles.filter(
      ({ id, date }) =>
        date === puzzle.date &&
        id !== puzzle.id &&
        !resultOf(snapshot, id) &&
        !snapshot.player?.finishes.some(({ puzzleId }) => puzzleId === id),
    );
    const level = (open.find(({ par }) => par > puzzle.par) ?? open.at(-1))?.difficulty;
    const choose = (): void => {
      this.notify('level', level);
      this.widget.focusOn('.card button, .board.live');
    };
    if (level) return button(t('nextLevel', { level: t(level) }), choose);
    if (!isOwnPage(this)) return undefined;
    return html`<a class="button" part="button" href="/play?edition=mini">${t('nextLevel', { level: 'Mini' })}</a>`;
  }

  private renderLinks(): TemplateResult {
    const t = this.words(strings);
    const link = (label: string, press: () => void): TemplateResult => button(label, press, { kind: 'link' });
    const hasRecord = this.store.player && !this.store.today.snapshot?.player?.banned;
    return html`<div class="row links">
      ${this.progress.puzzle.contest ? '' : link(t('tryAgain'), () => this.notify('try-again'))}
      ${hasRecord ? link(t('statistics'), () => openPanel(this, { name: 'statistics' })) : ''}
      ${this.offersToKeep ? link(t('keepMyStreak'), () => openPanel(this, { name: 'keepStreak' })) : ''}
    </div>`;
  }
}

define('slideboard-result', ResultView);
