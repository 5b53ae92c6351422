import { html, type TemplateResult } from 'lit';
import type { RoomMessage } from '../../shared/contract/race-messages.ts';
import { type Size, solvedBoard } from '../../shared/engine/board.ts';
import { Game } from '../../shared/engine/game.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { type BoardProps, BoardView } from '../board/board.ts';
import { button, figures } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { countdownCard, resultCard } from './cards.ts';
import { renderLeaders } from './leaders.ts';
import { describeRank, type Standing } from './standings.ts';
import type { Visit } from './visit.ts';
import { wordsOf } from './words.ts';

type Round = NonNullable<RoomMessage['round']>;

/** The board in a room, with its meter and buttons, in each state of a round. */
export class Track {
  readonly board: BoardView;
  private warmUp: Game | undefined;
  private cancelTick: (() => void) | undefined;

  constructor(
    private readonly host: SlideboardElement,
    private readonly visit: Visit,
  ) {
    this.board = new BoardView(host);
  }

  render({ state, round, settings }: RoomMessage, standings: Standing[]): TemplateResult {
    const { host, visit } = this;
    const watchesLeaders = state === 'playing' && !visit.mine;
    const props = round ? this.propsIn(round, standings) : this.warmUpOn(settings);
    return html`${round ? this.renderMeter(round, standings) : ''}
      ${watchesLeaders ? html`<div class="gallery">${renderLeaders(host, visit, standings)}</div>` : this.board.render(props)}`;
  }

  renderButtons(): unknown[] {
    const { host, visit } = this;
    const t = wordsOf(host);
    return [
      button(t('undo'), () => this.undo(), { disabled: !visit.run?.game.canUndo }),
      button(t('giveUp'), () => visit.act((game, now) => game.giveUp(now))),
      this.board.picture.renderToggle(),
    ];
  }

  private warmUpOn({ width, height }: Size): BoardProps {
    const { board } = this.warmUp ?? {};
    const game = board?.width === width && board.height === height ? this.warmUp : undefined;
    const warmUp = game ?? Game.free(width, height);
    this.warmUp = warmUp;
    return { board: () => warmUp.board, move: (move) => warmUp.move(move, 0) };
  }

  private propsIn(round: Round, standings: Standing[]): BoardProps {
    const { host, visit } = this;
    const { run } = visit;
    const covered = { board: () => solvedBoard(round), covered: true };
    if (!round.tiles) return { ...covered, card: countdownCard(host, visit, this.countDown(round)) };
    if (!run) return { ...covered, card: resultCard(host, visit, standings) };
    const board = (): Game['board'] => run.game.board;
    if (!visit.canMove) return { board, won: run.game.solved, card: resultCard(host, visit, standings) };
    return { board, move: (move) => visit.act((game, now) => game.move(move, now)), undo: () => this.undo() };
  }

  /** It stays at 1 until the tiles come: only the room starts a round. */
  private countDown({ startsAt }: Round): number {
    const { host } = this;
    const left = this.visit.localTime(startsAt) - Date.now();
    this.cancelTick?.();
    if (left > 1000) this.cancelTick = host.later((left % 1000) + 10, host.refresh);
    return Math.max(1, Math.ceil(left / 1000));
  }

  private renderMeter(round: Round, standings: Standing[]): TemplateResult {
    const { visit } = this;
    const t = wordsOf(this.host);
    const { run, mine } = visit;
    const state = visit.room?.state;
    const clock = html`<slideboard-clock .since=${visit.localTime(round.startsAt)}></slideboard-clock>`;
    const standing = standings.find(({ id }) => id === mine?.id);
    if (!standing) {
      const last = Math.max(0, ...standings.map(({ timeMs = 0 }) => timeMs));
      return figures('meter', [
        [t('time'), state === 'playing' ? clock : formatTime(last)],
        [
          t('stillRacing'),
          `${standings.filter(({ status }) => status === 'racing').length} / ${standings.length}`,
        ],
      ]);
    }
    const rank = state === 'ready' ? '–' : describeRank(standing);
    return figures('meter', [
      [t('moves'), standing.status === 'racing' ? (run?.game.moveCount ?? 0) : standing.moveCount],
      [t('time'), visit.canMove ? clock : formatTime(standing.timeMs ?? run?.game.elapsed(0) ?? 0)],
      [t('rank'), rank === '–' ? rank : `${rank} / ${standings.length}`],
    ]);
  }

  private undo(): void {
    if (this.visit.act((game, now) => game.undo(now))) this.host.announce(wordsOf(this.host)('undone'));
  }
}
