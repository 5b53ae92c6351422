import { html, type TemplateResult } from 'lit';
import { getPuzzle, getSolve } from '../../shared/client/calls/puzzles.ts';
import { getRace } from '../../shared/client/calls/races.ts';
import type { Race } from '../../shared/contract/races.ts';
import type { Solve } from '../../shared/contract/scores.ts';
import type { Board } from '../../shared/engine/board.ts';
import { parseBoard } from '../../shared/engine/board-text.ts';
import { NOTATIONS } from '../../shared/engine/notation.ts';
import { replay } from '../../shared/engine/replay.ts';
import { Coaching } from '../coach/offer.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Remote } from '../core/remote.ts';
import { Playback } from '../replay/playback.ts';
import { replay as strings } from '../strings/en/replay.ts';

/** `<slideboard-replay>`: a player's moves in a `puzzle` or a `race`, or any `board` and `moves`. */
export default class Replay {
  private key = '';
  private playback: Playback | undefined;
  private fault = '';
  private readonly coaching: Coaching;
  private readonly race: Remote<Race>;
  private readonly solve: Remote<[Solve, boolean]>;

  constructor(private readonly host: SlideboardElement) {
    this.race = new Remote(host);
    this.solve = new Remote(host);
    this.coaching = new Coaching(host, () => this.playback?.pause());
  }

  render(): unknown {
    const { host } = this;
    const t = host.words(strings);
    const [puzzle, race] = [host.option('puzzle'), host.option('race')];
    if (race) return this.renderRace(race);
    if (!puzzle) {
      const board = parseBoard(host.option('board') ?? '');
      if (!board.ok) return this.renderFault(board.error.detail);
      return this.renderMoves(
        t('replay'),
        board.value,
        host.option('moves') ?? '',
        host.choice('notation', NOTATIONS),
      );
    }
    const { server } = host;
    const player = host.option('player') || server.player?.id;
    const whose = !player || player === server.player?.id ? 'me' : player;
    const found = this.solve.get([server.api, puzzle, player].join(), () =>
      Promise.all([getSolve(server, puzzle, whose), getPuzzle(server, puzzle).then(({ closed }) => closed)]),
    );
    if (found) return this.renderSolve(...found);
    const code = this.solve.error?.code;
    return code === 'forbidden' || code === 'unauthorized'
      ? html`<div class="status"><p role="alert">${t('stillPrivate')}</p></div>`
      : this.solve.renderBox();
  }

  /** Once its puzzle is closed, a solve can be reviewed and set beside the shortest. */
  renderSolve({ player, board, moves }: Solve, closed: boolean): unknown {
    const replayed = this.renderMoves(player.name, board, moves);
    const offer = closed
      ? html`<div class="actions">${this.coaching.renderButtons(board, this.playback?.moves)}</div>`
      : '';
    return this.coaching.renderLesson() ?? [replayed, offer];
  }

  /** With no `player`, this device's player if they took part, or else the winner. */
  private renderRace(id: string): unknown {
    const { host } = this;
    const { server } = host;
    const race = this.race.get(server.api + id, () => getRace(server, id));
    if (!race) return this.race.renderBox();
    const named = host.option('player')?.toLowerCase();
    const own = race.results.find(({ player }) => player.id === (named || server.player?.id));
    const result = own ?? (named ? undefined : race.results[0]);
    if (!result) return html`<div class="status"><p role="alert">${host.words()('notFound')}</p></div>`;
    return this.renderMoves(result.player.name, race.board, result.moves);
  }

  private renderMoves(title: string, board: Board, moves: string, notation?: 'blank' | 'tile'): unknown {
    const key = JSON.stringify([board, moves, notation]);
    if (key !== this.key) {
      const played = replay(board, moves, notation);
      this.key = key;
      this.coaching.close();
      this.playback?.pause();
      this.playback = played.ok ? new Playback(this.host, board, played.value.moves) : undefined;
      this.fault = played.ok ? '' : played.error.detail;
    }
    const { playback } = this;
    if (!playback) return this.renderFault(this.fault);
    return html`<header part="header"><div><h2><bdi>${title}</bdi></h2><p class="quiet">${playback.caption}</p></div></header>
      ${playback.render()}`;
  }

  private renderFault(detail: string): TemplateResult {
    return html`<div class="status" role="alert"><p>${this.host.words(strings)('badReplay')}</p>
      <p class="quiet" lang="en" dir="ltr">${detail}</p></div>`;
  }
}
