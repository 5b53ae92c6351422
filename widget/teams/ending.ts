import { html, type TemplateResult } from 'lit';
import { getGameRecord } from '../../shared/client/calls/games.ts';
import type { GamePage, GameResult, Turn } from '../../shared/contract/games.ts';
import { fromLetters } from '../../shared/engine/move.ts';
import { button, choices, figures } from '../core/controls.ts';
import { download } from '../core/download.ts';
import type { SlideboardElement } from '../core/element.ts';
import type { Actions } from '../core/forms.ts';
import { Remote } from '../core/remote.ts';
import { Playback } from '../replay/playback.ts';
import { asReader } from './ways.ts';
import { describeStatus, listFacts, nameOf, wordsOf } from './words.ts';

/** A finished game: its result, a replay that names who is moving, and its record. */
export class Ending {
  private team: number | undefined;
  private playback: Playback | undefined;
  private readonly turns: Remote<Turn[]>;

  constructor(
    private readonly host: SlideboardElement,
    private readonly actions: Actions,
  ) {
    this.turns = new Remote(host);
  }

  render(game: GamePage, result: GameResult): TemplateResult {
    const { host, actions } = this;
    const t = wordsOf(host);
    const save = async (): Promise<void> =>
      download(`slideboard-${game.id}.json`, JSON.stringify(await this.fetchRecord(game), null, 1));
    return html`<div class="box middle" part="result">
        <h3>${describeStatus(host, game)}</h3>
        <p class="quiet">${this.explain(game, result)}</p>
        ${figures('counts', this.countsOf(game))}
      </div>
      ${this.renderReplay(game)}
      <div class="actions">${button(t('downloadRecord'), () => actions.run('record', save))}</div>
      ${actions.renderOutcome('record')}`;
  }

  pause(): void {
    this.playback?.pause();
  }

  private explain({ settings, teams, optimal }: GamePage, { reason, winner }: GameResult): string {
    const t = wordsOf(this.host);
    const loser = winner ? t('teamName', { team: winner === 1 ? 2 : 1 }) : t('theTeam');
    if (settings.type === 'team' || reason !== 'solved') return t(`end_${reason}`, { loser });
    if (optimal === null) return '';
    const over = (teams[0]?.moveCount ?? 0) - optimal;
    return t(over ? 'zenEnd' : 'zenPerfect', { over });
  }

  private countsOf({ settings, teams, optimal }: GamePage): [string, unknown][] {
    const t = wordsOf(this.host);
    const counts = teams.map(({ number, moveCount, handicap, solved }): [string, unknown] => [
      listFacts(
        settings.type === 'zen' ? t('moves') : t('teamName', { team: number }),
        !solved && t('unsolved'),
      ),
      handicap ? `${moveCount} − ${handicap}` : moveCount,
    ]);
    return optimal === null ? counts : [...counts, [t('fewestPossible'), optimal]];
  }

  private renderReplay(game: GamePage): TemplateResult {
    const { host } = this;
    const t = wordsOf(host);
    const { settings, scramble, teams, me, result } = game;
    const team = this.team ?? me.team ?? result?.winner ?? 1;
    // The page holds only the latest turns of a long game.
    const isWhole = (game.turns[0]?.number ?? 1) === 1;
    const all = isWhole
      ? game.turns
      : this.turns.get(game.id, async () => (await this.fetchRecord(game)).turns);
    if (!all || !scramble) return this.turns.renderBox();
    const turns = all.filter((turn) => turn.team === team);
    const turnOfMove = turns.flatMap((turn) => [...(turn.moves ?? '')].map(() => turn));
    this.playback ??= new Playback(
      host,
      { ...settings, tiles: scramble },
      fromLetters(turns.map(({ moves }) => moves).join('')),
    );
    const turn = turnOfMove[Math.max(0, this.playback.position - 1)];
    const choose = (number: number): void => {
      this.pause();
      [this.team, this.playback] = [number, undefined];
    };
    const tabs = choices(t('replayOf'), [1, 2], team, (number) => t('teamName', { team: number }), choose);
    return html`${teams.length > 1 ? tabs : ''}${this.playback.render()}
      <div class="middle mover">
        <p class="line"><b>${turn && t('turnBy', { number: turn.number, name: nameOf(host, turn.player) })}</b></p>
        <p class="quiet">${this.playback.caption}</p>
        ${turn?.comment ? html`<q dir="auto">${turn.comment}</q>` : ''}
      </div>`;
  }

  private fetchRecord({ id }: GamePage): Promise<GamePage> {
    const { server } = this.host;
    return asReader(server, () => getGameRecord(server, id));
  }
}
