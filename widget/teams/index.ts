import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { cache } from 'lit/directives/cache.js';
import { keyed } from 'lit/directives/keyed.js';
import { signedOutBanner } from '../account/sign-in.ts';
import { define } from '../core/define.ts';
import { fromAddress } from '../core/links.ts';
import screen from '../core/screen.css';
import { TodayLoad } from '../core/today-load.ts';
import { View } from '../core/view.ts';
import forms from '../forms/forms.css';
import './game.ts';
import './lobby.ts';
import type { Navigation } from './team-view.ts';
import './rating-puzzle.ts';
import styles from './teams.css';

/** The inside of `<slideboard-teams>`: which of its screens is shown. */
class TeamsView extends View implements Navigation {
  static override styles = [forms, screen, styles];

  @property({ attribute: false }) game?: string;
  @property({ attribute: false }) theme?: string;
  /** The open game, with the code of the invitation link that led to it. */
  @state() private shown?: { id: string; linkCode: string | undefined };
  /** Set while the daily puzzle stands in front of the screen that asked for a rating. */
  @state() private rating?: { onRated: (() => void) | undefined };
  /** What the player did to get to the lists. */
  @state() private news?: string;

  /** What the attribute and the address said when they were last followed. */
  private followed: { id: string | undefined } | undefined;

  constructor() {
    super();
    // Loading today sets the store's clock, by which deadlines are shown.
    new TodayLoad(this);
  }

  openGame(id?: string, news?: string): void {
    this.show(id);
    this.news = news;
    this.focusNewScreen();
    this.emit('slideboard-game', { game: id ?? null });
  }

  getRating(onRated?: () => void): void {
    this.rating = { onRated };
    this.focusNewScreen();
  }

  /** Goes where the attribute and the address say, when they change. */
  protected override willUpdate(): void {
    const id = this.game || fromAddress(this.widget, 'game');
    if (this.followed && this.followed.id === id) return;
    this.followed = { id };
    // A page may only be echoing the game that the tag has told it of.
    if (id !== this.shown?.id) this.show(id);
  }

  protected override render(): unknown {
    // The screen is kept as it was, a half-filled form included, while the puzzle is played.
    return cache(this.rating ? this.renderRatingPuzzle() : this.renderScreen());
  }

  private renderScreen(): TemplateResult {
    const { shown } = this;
    const view = shown
      ? html`<slideboard-team-game .gameId=${shown.id} .linkCode=${shown.linkCode}></slideboard-team-game>`
      : html`<slideboard-team-lobby .greeting=${this.news}></slideboard-team-lobby>`;
    return html`${signedOutBanner}${keyed(shown, view)}`;
  }

  private renderRatingPuzzle(): TemplateResult {
    const { rating } = this;
    const close = ({ detail: isRated }: CustomEvent<boolean>): void => {
      this.rating = undefined;
      this.focusNewScreen();
      if (isRated) rating?.onRated?.();
    };
    return html`${keyed(rating, html`<slideboard-rating-puzzle .theme=${this.theme} @close=${close}></slideboard-rating-puzzle>`)}`;
  }

  private show(id: string | undefined): void {
    const { widget } = this;
    const linkCode = fromAddress(widget, 'game') === id ? fromAddress(widget, 'invite') : undefined;
    this.shown = id ? { id, linkCode } : undefined;
    this.rating = this.news = undefined;
  }

  private focusNewScreen(): void {
    this.widget.announce(this.news ?? '');
    this.widget.focusOn('h2', { scroll: true });
  }
}

define('slideboard-teams-view', TeamsView);
