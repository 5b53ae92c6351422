import { html } from 'lit';
import type { Board } from '../../shared/engine/board.ts';
import type { Move } from '../../shared/engine/move.ts';
import { lazy } from '../core/lazy.ts';
import type { View } from '../core/view.ts';
import type { Marks } from './board.ts';

interface GuidedGame {
  board: Board;
  onMove(move: Move): boolean;
  onUndo(): unknown;
  /** Whether the coach should say that a helped solve is not ranked. */
  tellsCost?: boolean;
  /** Called whenever the coach has spoken. So a coach that fails to load costs the player nothing. */
  onHelp?(): void;
}

/** The coach that explains, under a board that is being played. */
export class Guidance {
  /** Unset until the player has opened or closed it. */
  isWanted?: boolean;
  /** What the board should point out. Set once the coach has arrived. */
  marks?: Marks;

  constructor(private readonly host: View) {}

  choose(isWanted: boolean): void {
    this.reset();
    this.isWanted = isWanted;
    this.host.requestUpdate();
    this.host.widget.focusOn('.board');
  }

  /** For a game that has ended, or has given way to another. */
  reset(): void {
    this.isWanted = this.marks = undefined;
  }

  render({ board, onMove, onUndo, tellsCost, onHelp }: GuidedGame): unknown {
    const mark = ({ detail }: CustomEvent<Marks>): void => {
      this.marks = detail;
      this.host.requestUpdate();
      onHelp?.();
    };
    const view = html`<slideboard-guide-view .board=${board} .onMove=${onMove} .onUndo=${onUndo} .tellsCost=${tellsCost}
      .mayClose=${true} @marks=${mark} @close=${() => this.choose(false)}></slideboard-guide-view>`;
    return lazy('guide', view);
  }
}
