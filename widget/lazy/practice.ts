import { html, type TemplateResult } from 'lit';
import type { Move } from '../../shared/engine/move.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { BoardView } from '../board/board.ts';
import { meter } from '../board/meter.ts';
import { Coaching } from '../coach/offer.ts';
import { button, choices, figures, iconButton, notice } from '../core/controls.ts';
import { formatDate } from '../core/dates.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Remote } from '../core/remote.ts';
import { readyCard } from '../daily/cards.ts';
import { type Deal, drawBoard, LEVELS, pasteBoard } from '../practice/deal.ts';
import { isOpenDaily, mayBeOpenDaily } from '../practice/open-daily.ts';
import { type Records, recordsFor } from '../practice/records.ts';
import { explainNoDeal, loadPastDaily, SettingsView } from '../practice/settings.ts';
import { Table } from '../practice/table.ts';
import { coach } from '../strings/en/coach.ts';
import { practice as strings } from '../strings/en/practice.ts';

const SLIDERS = 'M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6';
const DEALING_ATTRIBUTES = ['size', 'difficulty', 'seed', 'scramble', 'date', 'autostart'];

/** `<slideboard-practice>`: any board, unranked. Only past dailies need the server. */
export default class Practice {
  private table: Table;
  private settingsOpen = false;
  /** The position for which a hint was asked. */
  private hinted: string | undefined;
  private readonly coaching: Coaching;
  private readonly openDaily: Remote<boolean>;
  private readonly board: BoardView;
  private readonly settings: SettingsView;
  /** The first board, if the attributes name one. */
  private readonly opening: Remote<boolean>;

  constructor(private readonly host: SlideboardElement) {
    this.table = new Table(host, this.signature);
    this.board = new BoardView(host);
    this.settings = new SettingsView(host);
    this.opening = new Remote(host);
    this.openDaily = new Remote(host);
    this.coaching = new Coaching(host, () => this.table.assist());
    host.renderRoot.addEventListener(
      'keydown',
      (event) => this.coaching.isOpen || this.board.onKey(event as KeyboardEvent),
    );
  }

  private get signature(): string {
    return JSON.stringify(DEALING_ATTRIBUTES.map((name) => this.host.option(name)));
  }

  render(): TemplateResult {
    const { host, signature } = this;
    if (signature !== this.table.signature) {
      this.table = new Table(host, signature);
      this.coaching.close();
    }
    const { table } = this;
    this.opening.get(signature, () => this.open(table));
    const t = host.words(strings);
    const lesson = this.coaching.renderLesson();
    return html`<header part="header">
        <div><h2>${t('practice')}</h2><p class="quiet">${this.describe()}</p></div>
        ${lesson ? '' : iconButton(SLIDERS, t('settings'), () => this.toggleSettings(), { pressed: this.settingsOpen })}
      </header>
      ${lesson ?? this.renderGame()}`;
  }

  private renderGame(): TemplateResult {
    const { host, table } = this;
    const t = host.words(strings);
    const { game, deal, setup } = table;
    const records = recordsFor(host.server.store, deal ?? { board: game.board, level: setup.level });
    const moving = game.state === 'free' || game.state === 'playing';
    const asked = game.state === 'playing' && this.hinted === `${game.board.tiles}`;
    const hint = asked ? this.coaching.coach.view?.hint(game.board) : undefined;
    return html`${choices(
      t('difficulty'),
      LEVELS,
      setup.level,
      (level) => t(level),
      (level) => table.change({ level }),
    )}
      ${meter(host, game, [t('bestMoves'), records.best?.moveCount ?? '–'])}
      ${this.board.render({
        board: () => this.table.game.board,
        covered: game.state === 'ready',
        won: game.solved,
        marked: hint?.tile,
        card: moving ? undefined : this.renderCard(),
        move: moving ? (move) => this.move(move) : undefined,
        undo: () => this.undo(),
      })}
      <div class="actions" part="actions">${this.renderActions()}</div>
      ${asked ? this.coaching.coach.render(() => notice(html`<p>${hint?.text}</p>`)) : ''}
      ${this.opening.error && !deal ? this.renderOpeningFault() : ''}
      ${game.state === 'finished' && records.best ? this.renderRecords(records) : ''}
      ${this.settingsOpen ? this.settings.render(table, (next) => this.take(next)) : ''}`;
  }

  private async open(table: Table): Promise<boolean> {
    const { host } = this;
    const [pasted, date, seed] = ['scramble', 'date', 'seed'].map((name) => host.option(name));
    const { setup } = table;
    if (table.deal) return true;
    if (pasted) table.take(pasteBoard(pasted, setup));
    else if (date) table.take(await loadPastDaily(host, table, date));
    else if (seed || host.flag('autostart')) table.take(drawBoard(setup, setup.level, seed || undefined));
    return true;
  }

  private describe(): string {
    const t = this.host.words(strings);
    const { deal, game } = this.table;
    const { width, height } = game.board;
    // Isolated, or Arabic would turn 10×7 into 7×10.
    const size = `\u2066${width}×${height}\u2069`;
    if (!deal) return `${size} · ${t('slideFreely')}`;
    const day = deal.date && formatDate(deal.date, this.host.locale, { dateStyle: 'medium' });
    return `${day ?? size} · ${t(deal.level ?? 'ownBoard')}`;
  }

  private renderOpeningFault(): TemplateResult {
    const reason = explainNoDeal(this.host, this.opening.error);
    return reason ? html`<p class="error" role="alert">${reason}</p>` : this.opening.renderBox();
  }

  private renderCard(): TemplateResult {
    const t = this.host.words(strings);
    const { game, assisted, beatBest } = this.table;
    if (game.state === 'ready') {
      return readyCard(this.host, () => {
        this.table.start();
        this.host.focusOn('.board');
      });
    }
    if (!game.solved) return html`<h3>${t('gaveUp')}</h3>`;
    return html`<h3>${t('congratulations')}</h3>
      ${figures('result', [
        [t('moves'), game.moveCount],
        [t('time'), formatTime(game.elapsed(0))],
      ])}
      ${assisted ? html`<p class="quiet">${t('assisted')}</p>` : ''}${beatBest ? html`<p><b>${t('newBest')}</b></p>` : ''}`;
  }

  private renderActions(): unknown[] {
    const t = this.host.words(strings);
    const { game, deal, setup } = this.table;
    if (game.state === 'playing') {
      return [
        button(t('undo'), () => this.undo(), { disabled: !game.canUndo }),
        button(t('giveUp'), () => this.giveUp()),
        ...(this.mayHelp
          ? [
              button(this.host.words(coach)('hint'), () => this.askHint()),
              this.coaching.renderButtons(game.board),
            ]
          : []),
        this.board.picture.renderToggle(),
      ];
    }
    return [
      button(t('newGame'), () => this.take(drawBoard(setup, setup.level)), {
        kind: game.state === 'ready' ? '' : 'primary',
      }),
      game.state === 'finished' && deal ? button(t('tryAgain'), () => this.take(deal)) : '',
      game.state === 'finished' && this.mayHelp
        ? this.coaching.renderButtons(game.scramble, game.solved ? game.history : undefined)
        : '',
    ];
  }

  private renderRecords({ best, average }: Records): TemplateResult {
    const t = this.host.words(strings);
    const moves = (count?: number): string =>
      count?.toLocaleString(this.host.locale, { maximumFractionDigits: 1 }) ?? '–';
    const time = (ms?: number): string => (ms === undefined ? '–' : formatTime(ms));
    return html`<section part="statistics" aria-label=${t('records')}><h3>${t('records')}</h3>
      ${figures('record', [
        [t('bestMoves'), moves(best?.moveCount)],
        [t('bestTime'), time(best?.timeMs)],
      ])}
      ${figures('record', [
        [t('averageMoves'), moves(average?.moveCount)],
        [t('averageTime'), time(average?.timeMs)],
      ])}
    </section>`;
  }

  /** Not with a daily puzzle that is still open. */
  private get mayHelp(): boolean {
    const { deal } = this.table;
    if (!deal || !mayBeOpenDaily(deal)) return true;
    return this.openDaily.get(`${deal.board.tiles}`, () => isOpenDaily(this.host.server, deal)) === false;
  }

  private askHint(): void {
    this.hinted = `${this.table.game.board.tiles}`;
    this.table.assist();
    this.host.focusOn('.board');
  }

  private toggleSettings(): void {
    this.settingsOpen = !this.settingsOpen;
    this.host.refresh();
    this.host.focusOn('.settings h3', false);
  }

  private take(deal: Deal): void {
    this.table.take(deal);
    this.host.focusOn('.card button, .board.live', false);
  }

  private move(move: Move): boolean {
    const moved = this.table.act((game, now) => game.move(move, now));
    if (moved) this.hinted = undefined;
    const { solved, moveCount } = this.table.game;
    if (moved && solved) {
      const t = this.host.words();
      this.host.announce(`${t('congratulations')} ${t('moves')}: ${moveCount}.`);
      this.host.focusOn('.card');
    }
    return moved;
  }

  private undo(): void {
    if (this.table.act((game, now) => game.undo(now))) this.host.announce(this.host.words()('undone'));
  }

  private giveUp(): void {
    this.table.act((game, now) => game.giveUp(now));
    this.host.announce(this.host.words()('gaveUp'));
    this.host.focusOn('.actions button');
  }
}
