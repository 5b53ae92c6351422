import { property } from 'lit/decorators.js';
import type { GamePage } from '../../shared/contract/games.ts';
import type { LiveGame } from './live-game.ts';
import { TeamView } from './team-view.ts';

/** One part of a game's page. It shows `game`, and changes it through `live`. */
export abstract class GamePart extends TeamView {
  @property({ attribute: false }) game!: GamePage;
  @property({ attribute: false }) live!: LiveGame;
}
