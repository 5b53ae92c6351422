import { html, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { getGameRecord } from '../../shared/client/calls/games.ts';
import type { GameResult, Turn } from '../../shared/contract/games.ts';
import { fromLetters } from '../../shared/engine/move.ts';
import { button, choices, figures } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { download } from '../core/download.ts';
import { Load } from '../core/load.ts';
import { statusBox } from '../core/status.ts';
import { Playback, playbackStyles } from '../replay/playback.ts';
import { GamePart } from './game-part.ts';
import { describeStatus, listFacts, nameOf } from './words.ts';

/** A finished game: its result, a replay that names who is moving, and its record. */
class ResultView extends GamePart {
  static override styles = playbackStyles;

  @state() private chosenTeam?: number;

  /** The game's page holds only the latest turns of a long game. */
  private readonly record = new Load(this, {
    args: () => (this.hasAllTurns ? undefined : [this.game.id]),
    fetch: ([id]) => this.store.call(getGameRecord, id),
  });
  private readonly playback = new Playback(this, () => {
    const { settings, scramble } = this.game;
    const moves = this.turns?.map((turn) => turn.moves).join('');
    return scramble && moves !== undefined
      ? { board: { ...settings, tiles: scramble }, moves: fromLetters(moves) }
      : undefined;
  });

  private get hasAllTurns(): boolean {
    return (this.game.turns[0]?.number ?? 1) === 1;
  }

  /** The team whose board is replayed. */
  private get team(): number {
    return this.chosenTeam ?? this.game.me.team ?? this.game.result?.winner ?? 1;
  }

  /** That team's turns, once they are all known. */
  private get turns(): Turn[] | undefined {
    return (this.hasAllTurns ? this.game : this.record.value)?.turns.filter(({ team }) => team === this.team);
  }

  protected override render(): TemplateResult {
    const { t, game, actions } = this;
    const save = async (): Promise<void> =>
      download(
        `slideboard-${game.id}.json`,
        JSON.stringify(await this.store.call(getGameRecord, game.id), null, 1),
      );
    return html`<div class="box middle outcome" part="result">
        <h3>${describeStatus(t, game)}</h3>
        <p class="quiet">${game.result && this.explain(game.result)}</p>
        ${figures('counts', this.listCounts())}
        ${this.renderHandicap()}
      </div>
      ${this.renderReplay()}
      <div class="actions">${button(t('downloadRecord'), () => actions.run('record', save))}</div>
      ${actions.renderOutcome('record')}`;
  }

  private explain({ reason, winner }: GameResult): string {
    const { t } = this;
    const { settings, teams, optimal, resignedBy, turns } = this.game;
    const loser = winner ? t('teamName', { team: winner === 1 ? 2 : 1 }) : t('theTeam');
    const name = nameOf(t, reason === 'resigned' ? resignedBy : turns.at(-1)?.player);
    if (reason === 'resigned' && resignedBy) return t('end_resignedBy', { loser, name });
    if (reason === 'abandoned' && winner) return t('end_abandonedBy', { loser });
    if (settings.type === 'team' || reason !== 'solved') return t(`end_${reason}`, { loser, name });
    if (optimal === null) return '';
    const over = (teams[0]?.moveCount ?? 0) - optimal;
    return t(over ? 'zenEnd' : 'zenPerfect', { over });
  }

  private listCounts(): [string, unknown][] {
    const { t } = this;
    const { settings, teams, optimal } = this.game;
    const counts = teams.map(({ number, moveCount, handicap, solved }): [string, unknown] => [
      listFacts(
        settings.type === 'zen' ? t('moves') : t('teamName', { team: number }),
        !solved && t('unsolved'),
      ),
      (moveCount ?? 0) - (solved ? handicap : 0),
    ]);
    return optimal === null ? counts : [...counts, [t('fewestPossible'), optimal]];
  }

  /** A handicap counts once its team has solved the board. */
  private renderHandicap(): TemplateResult | '' {
    const {
      number: team = 0,
      moveCount,
      handicap,
    } = this.game.teams.find((one) => one.handicap && one.solved) ?? {};
    if (!handicap) return '';
    return html`<p class="quiet">${this.t('handicapCounted', { team, moves: moveCount ?? 0, handicap })}</p>`;
  }

  private renderReplay(): TemplateResult {
    const { t, turns, playback } = this;
    if (!turns) return statusBox(t, this.record);
    const turnOfMove = turns.flatMap((turn) => [...(turn.moves ?? '')].map(() => turn));
    const turn = turnOfMove[Math.max(0, playback.position - 1)];
    const choose = (team: number): void => {
      this.chosenTeam = team;
    };
    const tabs = choices(t('replayOf'), [1, 2], this.team, (team) => t('teamName', { team }), choose);
    return html`${this.game.teams.length > 1 ? tabs : ''}<div class="playback">${playback.render()}</div>
      <div class="middle mover">
        <p class="line"><b>${turn && t('turnBy', { number: turn.number, name: nameOf(t, turn.player) })}</b></p>
        <p class="quiet">${playback.caption}</p>
        ${turn?.comment ? html`<q dir="auto">${turn.comment}</q>` : ''}
      </div>`;
  }
}

define('slideboard-game-result', ResultView);
