import { html, type TemplateResult } from 'lit';
import type { Board } from '../../shared/engine/board.ts';
import { type Move, opposite } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { BoardView } from '../board/board.ts';
import { iconButton } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import forms from '../core/forms.css';
import { replay as strings } from '../strings/en/replay.ts';
import styles from './playback.css';

const STEP_MS = 280;
const ICONS = {
  play: 'M8 5v14l11-7z',
  pause: 'M8 5v14M16 5v14',
  stepBack: 'M15 6l-6 6 6 6',
  stepForward: 'M9 6l6 6-6 6',
};

/** Plays, pauses, steps and scrubs through legal moves on a board. */
export class Playback {
  /** How many of the moves have been made. */
  position = 0;
  private readonly puzzle: Puzzle;
  private readonly view: BoardView;
  private cancel: (() => void) | undefined;
  /** The element's life in which it began to play. It stops when the element leaves the page. */
  private playingIn: AbortSignal | undefined;

  constructor(
    private readonly host: SlideboardElement,
    readonly board: Board,
    readonly moves: readonly Move[],
  ) {
    this.puzzle = Puzzle.from(board);
    this.view = new BoardView(host);
    host.adopt(forms);
    host.adopt(styles);
  }

  private get playing(): boolean {
    return this.playingIn?.aborted === false;
  }

  get caption(): string {
    return this.host.words(strings)('moveOf', { move: this.position, total: this.moves.length });
  }

  readonly play = (): void => {
    this.pause();
    if (this.position === this.moves.length) this.seek(0);
    this.playingIn = this.host.signal;
    const step = (): void => {
      this.seek(this.position + 1);
      if (this.position < this.moves.length) this.cancel = this.host.later(STEP_MS, step);
      else this.pause();
    };
    this.cancel = this.host.later(STEP_MS, step);
  };

  readonly pause = (): void => {
    this.cancel?.();
    this.playingIn = undefined;
    this.host.refresh();
  };

  /** Stops there, and says which move led to it. */
  jump(position: number): void {
    this.pause();
    this.seek(position);
    const last = this.moves[this.position - 1];
    const slid =
      last && this.host.words()(opposite(last), { tile: this.puzzle.tileFor(opposite(last)) ?? 0 });
    this.host.announce(slid ? `${this.caption}: ${slid}` : this.caption);
  }

  render(): TemplateResult {
    const t = this.host.words(strings);
    const { position, moves, playing } = this;
    const toggle = playing ? 'pause' : 'play';
    return html`${this.view.render({ board: () => this.puzzle, won: position > 0 && position === moves.length && this.puzzle.solved })}
      <input class="scrubber" part="scrubber" type="range" max=${moves.length} .value=${position}
        aria-label=${t('position')} aria-valuetext=${this.caption}
        @input=${(event: Event) => this.jump((event.target as HTMLInputElement).valueAsNumber)}>
      <div class="actions transport" part="actions">
        ${iconButton(ICONS.stepBack, t('stepBack'), () => this.jump(position - 1), { disabled: position === 0 })}
        ${iconButton(ICONS[toggle], t(toggle), this[toggle])}
        ${iconButton(ICONS.stepForward, t('stepForward'), () => this.jump(position + 1), { disabled: position === moves.length })}
        ${this.view.picture.renderToggle()}
      </div>`;
  }

  private seek(wanted: number): void {
    const position = Math.max(0, Math.min(wanted, this.moves.length));
    while (this.position < position) this.puzzle.move(this.moves[this.position++] as Move);
    while (this.position > position) this.puzzle.move(opposite(this.moves[--this.position] as Move));
    this.host.refresh();
  }
}
