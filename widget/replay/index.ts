import { html } from 'lit';
import { property } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { getPuzzle, getSolve } from '../../shared/client/calls/puzzles.ts';
import { getRace } from '../../shared/client/calls/races.ts';
import type { Connection } from '../../shared/client/connection.ts';
import type { ApiError } from '../../shared/client/error.ts';
import type { Race } from '../../shared/contract/races.ts';
import { parseBoard } from '../../shared/engine/board-text.ts';
import { fromLetters } from '../../shared/engine/move.ts';
import type { Notation } from '../../shared/engine/notation.ts';
import { replay } from '../../shared/engine/replay.ts';
import { Coaching } from '../coach/coaching.ts';
import { header } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { Load } from '../core/load.ts';
import { alertBox, statusBox } from '../core/status.ts';
import { View } from '../core/view.ts';
import { replay as strings } from '../strings/en/replay.ts';
import { Playback, playbackStyles, type Recording } from './playback.ts';

/** A recording under its title. Give another recording to a new element, so that no review of the last stays open. */
class RecordingView extends View {
  static override styles = playbackStyles;

  @property({ attribute: false }) heading = '';
  @property({ attribute: false }) recording!: Recording;
  /** It can be reviewed and set beside the shortest solution. */
  @property({ attribute: false }) offersCoach = false;

  private readonly playback = new Playback(this, () => this.recording);
  private readonly coaching = new Coaching(this, { onOpen: () => this.playback.pause() });

  protected override render(): unknown {
    const { playback, coaching } = this;
    const { board, moves } = this.recording;
    if (coaching.isOpen) return coaching.renderLesson();
    return html`${header(html`<bdi>${this.heading}</bdi>`, playback.caption)}
      ${playback.render()}
      ${this.offersCoach ? html`<div class="actions">${coaching.renderButtons(board, moves)}</div>` : ''}`;
  }
}

define('slideboard-recording', RecordingView);

function recordingView(heading: string, recording: Recording, offersCoach: boolean = false): unknown {
  return keyed(
    JSON.stringify(recording),
    html`<slideboard-recording .heading=${heading} .recording=${recording} .offersCoach=${offersCoach}></slideboard-recording>`,
  );
}

/** The server refuses an open contest's puzzle, though not a player's own solve of it. */
async function isClosed(to: Connection, puzzleId: string): Promise<boolean> {
  try {
    return (await getPuzzle(to, puzzleId)).closed;
  } catch (error) {
    if ((error as ApiError).reason === 'contest_open') return false;
    throw error;
  }
}

/** The inside of `<slideboard-replay>`: a player's moves in a race or a puzzle, or any board and moves. */
class ReplayView extends View {
  @property({ attribute: false }) raceId?: string;
  @property({ attribute: false }) puzzleId?: string;
  /** By default, this device's player. */
  @property({ attribute: false }) playerId?: string;
  @property({ attribute: false }) board = '';
  @property({ attribute: false }) moves = '';
  @property({ attribute: false }) notation?: Notation;

  private readonly race = new Load(this, {
    args: () => (this.raceId ? [this.raceId] : undefined),
    fetch: ([id]) => getRace(this.store, id),
  });
  private readonly solve = new Load(this, {
    args: () =>
      this.puzzleId && !this.raceId ? [this.puzzleId, this.playerId, this.store.player?.id] : undefined,
    fetch: ([puzzleId, playerId, ownId]) =>
      Promise.all([
        this.store.call(getSolve, puzzleId, !playerId || playerId === ownId ? 'me' : playerId),
        isClosed(this.store, puzzleId),
      ]),
    revision: () => this.store.revision,
  });

  protected override render(): unknown {
    if (this.raceId)
      return this.race.value ? this.renderRace(this.race.value) : statusBox(this.words(), this.race);
    return this.puzzleId ? this.renderSolve() : this.renderTyped();
  }

  /** With no `player`, this device's player if they took part, or else the winner. */
  private renderRace({ board, results }: Race): unknown {
    const { playerId } = this;
    const own = results.find(({ player }) => player.id === (playerId ?? this.store.player?.id));
    const result = own ?? (playerId ? undefined : results[0]);
    if (!result) return alertBox(this.words()('notFound'));
    return recordingView(result.player.name, { board, moves: fromLetters(result.moves) });
  }

  private renderSolve(): unknown {
    const t = this.words(strings);
    const { value, error } = this.solve;
    if (error?.code === 'forbidden' || error?.code === 'unauthorized') return alertBox(t('stillPrivate'));
    if (!value) return statusBox(t, this.solve);
    const [{ player, board, moves }, closed] = value;
    return recordingView(player.name, { board, moves: fromLetters(moves) }, closed);
  }

  private renderTyped(): unknown {
    const t = this.words(strings);
    const board = parseBoard(this.board);
    if (!board.ok) return alertBox(t('badReplay'), board.error.detail);
    const played = replay(board.value, this.moves, this.notation);
    if (!played.ok) return alertBox(t('badReplay'), played.error.detail);
    return recordingView(t('replay'), { board: board.value, moves: played.value.moves });
  }
}

define('slideboard-replay-view', ReplayView);
