import { html } from 'lit';
import { property } from 'lit/decorators.js';
import { getSolve } from '../../shared/client/calls/puzzles.ts';
import type { Challenge } from '../../shared/contract/friends.ts';
import { fromLetters, type Move } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { boardView } from '../board/board.ts';
import { define } from '../core/define.ts';
import { Load } from '../core/load.ts';
import { statusBox } from '../core/status.ts';
import { View } from '../core/view.ts';
import { Playback, playbackStyles, type Recording } from '../replay/playback.ts';

/** The player's solve of a closed puzzle beside their challenger's, move for move. */
class BothSolvesView extends View {
  static override styles = playbackStyles;

  @property({ attribute: false }) challenge!: Challenge;
  @property({ attribute: false }) own!: Recording;

  private readonly theirs = new Load(this, {
    args: () => [this.challenge.puzzle.id, this.challenge.player.id],
    fetch: async ([puzzleId, playerId]) =>
      fromLetters((await this.store.call(getSolve, puzzleId, playerId)).moves),
  });
  /** The longer solve sets the length. */
  private readonly playback = new Playback(this, () => {
    const { value: moves } = this.theirs;
    return moves && moves.length > this.own.moves.length ? { ...this.own, moves } : this.own;
  });

  protected override render(): unknown {
    const t = this.words();
    const { theirs, own, playback } = this;
    if (!theirs.value) return statusBox(t, theirs);
    const side = (name: string, moves: readonly Move[]): unknown => {
      const puzzle = Puzzle.from(own.board);
      const made = moves.slice(0, playback.position);
      for (const move of made) puzzle.move(move);
      return html`<figure>${boardView({ board: puzzle.board, won: puzzle.solved })}
        <figcaption><bdi>${name}</bdi> <b>${made.length}</b></figcaption></figure>`;
    };
    return playback.render(
      html`<div class="pair">${side(t('you'), own.moves)}${side(this.challenge.player.name, theirs.value)}</div>`,
    );
  }
}

define('slideboard-both-solves', BothSolvesView);
