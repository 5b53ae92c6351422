import { html, type PropertyDeclarations, type TemplateResult } from 'lit';
import { solvedBoard } from '../../shared/engine/board.ts';
import { DIFFICULTIES, type Difficulty } from '../../shared/engine/difficulty.ts';
import type { Game } from '../../shared/engine/game.ts';
import { toLetters } from '../../shared/engine/move.ts';
import { BoardView } from '../board/board.ts';
import { meter } from '../board/meter.ts';
import { button, choices, iconButton, notice } from '../core/controls.ts';
import { formatDate } from '../core/dates.ts';
import { attributes, SlideboardElement } from '../core/element.ts';
import { Lazy } from '../core/lazy.ts';
import type Panels from '../lazy/panels.ts';
import type { Panel } from '../lazy/panels.ts';
import { agreedTime } from './agreed-time.ts';
import { gaveUpCard, readyCard, solvedCard } from './cards.ts';
import { Outbox } from './outbox.ts';
import { loadPlay, loadVerdict, type Play, savePlay, type Verdict } from './saved.ts';
import { Today } from './today.ts';

const ICONS = {
  rankings: 'M9 20V5h6v15M3 20v-9h6m6 3h6v6H3',
  account: 'M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8M4 21c1-8 15-8 16 0',
};

/** `<slideboard-daily>`: today's three puzzles, ranked. */
export class SlideboardDaily extends SlideboardElement {
  static override properties: PropertyDeclarations = {
    ...attributes('difficulty league image numbers restricted'),
    shareUrl: { attribute: 'share-url' },
    chosen: { state: true },
    panel: { state: true },
  };

  declare private chosen: Difficulty | undefined;
  /** By default, a finished game shows its result and the rankings. */
  declare private panel: Panel | undefined;
  private asked = false;

  private readonly board = new BoardView(this);
  private readonly today = new Today(this, () => this.level);
  private readonly outbox = new Outbox(this, (verdict) => this.onVerdict(verdict));
  private readonly panels = new Lazy(this, 'panels', () => import('../lazy/panels.ts'));

  private get level(): Difficulty {
    const { store } = this.server;
    const last = store.get<{ difficulty: Difficulty }>('last').difficulty;
    const resumed = last && loadPlay(store, last)?.game.state === 'playing' && last;
    const wishes = [this.chosen, resumed, this.choice('difficulty', DIFFICULTIES), last];
    return wishes.find((wish): wish is Difficulty => DIFFICULTIES.includes(wish as Difficulty)) ?? 'normal';
  }

  protected override willUpdate(changed: Map<PropertyKey, unknown>): void {
    if (changed.has('difficulty')) this.chosen = undefined;
    // From here on, what another tab chooses does not turn this one.
    this.chosen = this.level;
  }

  protected renderContent(): TemplateResult {
    const t = this.words();
    const { play } = this.today;
    const state = play?.game.state;
    const panel = this.panel ?? (state === 'finished' ? 'rankings' : 'none');
    const toggle = (name: keyof typeof ICONS): TemplateResult =>
      iconButton(ICONS[name], t(name), () => this.open(panel === name ? 'none' : name), {
        pressed: panel === name,
      });
    // Fetched during play, so that the result is whole even if the network goes.
    if (state === 'playing') this.panels.view;

    return html`<header part="header">
        <div><h2>${t('title')}</h2><p class="quiet">${play ? formatDate(play.puzzle.date, this.locale) : '\u00a0'}</p></div>
        ${toggle('rankings')}${toggle('account')}
      </header>
      ${choices(
        t('difficulty'),
        DIFFICULTIES,
        this.level,
        (level) => this.renderLevel(level, play),
        (level) => this.choose(level),
      )}
      ${meter(this, play?.game, [t('par'), play?.puzzle.par], play && agreedTime(play.game, this.verdictOn(play).score))}
      ${this.renderBoard(play)}
      <div class="actions" part="actions">${this.renderActions(play?.game)}</div>
      ${this.renderNotices(play)}
      ${panel === 'none' ? '' : this.panels.render((panels) => this.renderPanel(panels, panel, play))}`;
  }

  protected override firstUpdated(): void {
    this.renderRoot.addEventListener('keydown', this.board.onKey as EventListener);
  }

  private renderLevel(difficulty: Difficulty, play: Play | undefined): TemplateResult {
    const t = this.words();
    const { score } = loadVerdict(this.server.store, {
      id: `${play?.puzzle.date}-${difficulty}`,
      difficulty,
    });
    return html`${t(difficulty)}${score && html`<span role="img" aria-label=${t('solved')}>✓</span>`}`;
  }

  private renderBoard(play: Play | undefined): TemplateResult {
    const game = play?.game;
    const playing = game?.state === 'playing';
    return this.board.render({
      board: () => this.today.play?.game.board ?? solvedBoard({ width: 4, height: 4 }),
      covered: !game || game.state === 'ready',
      won: game?.solved,
      card: playing ? undefined : this.renderCard(play),
      move: playing ? (move) => this.act((current, now) => current.move(move, now)) : undefined,
      undo: () => this.undo(),
    });
  }

  private renderCard(play: Play | undefined): TemplateResult {
    if (!play) return this.today.remote.renderStatus();
    if (play.game.state === 'ready') {
      return readyCard(this, () => this.start(), this.server.player ? undefined : () => this.open('sign-in'));
    }
    return play.game.solved ? solvedCard(this, play, this.verdictOn(play), this.waiting) : gaveUpCard(this);
  }

  private renderActions(game: Game | undefined): unknown {
    const t = this.words();
    if (game?.state === 'finished')
      return button(t('tryAgain'), () => this.retry(), { kind: game.solved ? '' : 'primary' });
    if (game?.state !== 'playing') return html`<p class="quiet">${t('controls')}</p>`;
    return [
      button(t('undo'), () => this.undo(), { disabled: !game.canUndo }),
      button(t('giveUp'), () => this.giveUp()),
      this.board.picture.renderToggle(),
    ];
  }

  private renderNotices(play: Play | undefined): unknown[] {
    const t = this.words();
    const { outbox, server } = this;
    const newest = this.today.puzzle;
    const say = (text: string, action: TemplateResult): TemplateResult =>
      notice(html`<p>${text}</p>`, action);
    return [
      newest && play && newest.id !== play.puzzle.id
        ? say(
            t('newPuzzle'),
            button(t('playNew'), () => this.takeNewPuzzle()),
          )
        : '',
      this.waiting
        ? say(t('waiting'), button(t('sendNow'), outbox.flush, { disabled: Date.now() < outbox.quietUntil }))
        : '',
      server.signedOut
        ? say(
            t('signedOut'),
            button(t('playedBefore'), () => this.open('sign-in')),
          )
        : '',
    ];
  }

  private renderPanel(panels: Panels, panel: Panel, play: Play | undefined): unknown {
    const { asked } = this;
    this.asked = false;
    return panels.render({
      panel,
      play,
      verdict: this.verdictOn(play),
      asked,
      open: (next) => this.open(next),
    });
  }

  private get waiting(): boolean {
    return this.outbox.solves.some(([, solve]) => solve.waited);
  }

  /** The server's answer to the solve on the board, if it has given one. */
  private verdictOn(play: Play | undefined): Partial<Verdict> {
    const verdict = play?.game.solved ? loadVerdict(this.server.store, play.puzzle) : {};
    return play && verdict.moves === toLetters(play.game.history) ? verdict : {};
  }

  private open(panel: Panel): void {
    this.panel = panel;
    this.asked = panel !== 'none';
  }

  private choose(difficulty: Difficulty): void {
    this.chosen = difficulty;
    this.server.store.set('last', { difficulty });
    if (this.today.play?.game.state === 'playing') this.focusOn('.board');
    this.today.look();
  }

  /** Changes the game as it is stored now, which another tab may have moved on, and stores it again. */
  private act(change: (game: Game, now: number, play: Play) => boolean): boolean {
    const { play } = this.today;
    if (!play || !change(play.game, Date.now(), play)) return false;
    // The solve is safe before the game is marked as over.
    if (play.game.solved) this.submit(play);
    savePlay(this.server.store, play);
    return true;
  }

  private start(): void {
    this.act((game, now, play) => {
      if (!game.start(now)) return false;
      play.tries++;
      this.outbox.start(play.puzzle.id);
      queueMicrotask(() =>
        this.emit('start', { puzzleId: play.puzzle.id, difficulty: play.puzzle.difficulty }),
      );
      return true;
    });
    this.panel = undefined;
    this.choose(this.level);
  }

  private undo(): void {
    if (this.act((game, now) => game.undo(now))) this.announce(this.words()('undone'));
  }

  private giveUp(): void {
    this.act((game, now) => game.giveUp(now));
    this.announce(this.words()('gaveUp'));
    this.focusOn('.actions button');
  }

  private retry(): void {
    this.act((game) => game.deal());
    this.focusOn('.card button');
  }

  private takeNewPuzzle(): void {
    this.server.store.set(`game:${this.level}`);
    this.focusOn('.card button');
  }

  private submit({ puzzle: { id: puzzleId, difficulty }, game }: Play): void {
    const t = this.words();
    const { moveCount } = game;
    const moves = toLetters(game.history);
    this.outbox.add({ puzzleId, difficulty, moves, league: this.option('league') || undefined });
    this.panel = undefined;
    this.announce(`${t('congratulations')} ${t('moves')}: ${moveCount}.`);
    this.focusOn('.card');
    queueMicrotask(() =>
      this.emit('solve', { puzzleId, difficulty, moves, moveCount, timeMs: game.elapsed(0) }),
    );
  }

  private onVerdict({ score }: Verdict): void {
    if (!score) return;
    const t = this.words();
    const { moveCount, points, rank, total } = score;
    this.announce(
      `${t('congratulations')} ${t('moves')}: ${moveCount}. ${t('points')}: ${points}. ${rank ? t('rankOf', { rank, total }) : ''}`,
    );
    this.emit('score', score);
  }
}
