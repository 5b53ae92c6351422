import { property } from 'lit/decorators.js';
import type { ApiError } from '../../shared/client/error.ts';
import type { GamePage } from '../../shared/contract/games.ts';
import type { LiveGame } from './live-game.ts';
import { TeamView } from './team-view.ts';

/** A change to the game, and how to tell from the game that it was made. */
export interface GameChange {
  send(): Promise<unknown>;
  isDone(game: GamePage): boolean;
  /** Runs once it is made. It may give a sentence that says so. */
  conclude?(): unknown;
}

/** One part of a game's page. It shows `game`, and changes it through `live`. */
export abstract class GamePart extends TeamView {
  @property({ attribute: false }) game!: GamePage;
  @property({ attribute: false }) live!: LiveGame;

  /** The latest change, if no reply came to it. */
  private unanswered: { name: string; change: GameChange } | undefined;

  /** Runs a change as the action `name`. */
  protected perform(name: string, change: GameChange): Promise<void> {
    return this.actions.run(name, () => this.attempt(name, change));
  }

  /** A reply can be lost after the change was made. The error then stays only until the game shows that. */
  protected async attempt(name: string, change: GameChange): Promise<unknown> {
    this.unanswered = undefined;
    try {
      await change.send();
    } catch (error) {
      if (!(error as ApiError).temporary) throw error;
      if (!change.isDone(this.game)) {
        this.unanswered = { name, change };
        throw error;
      }
    }
    return change.conclude?.();
  }

  protected override updated(): void {
    const { unanswered } = this;
    if (!unanswered?.change.isDone(this.game)) return;
    this.unanswered = undefined;
    this.actions.run(unanswered.name, async () => unanswered.change.conclude?.());
  }
}
