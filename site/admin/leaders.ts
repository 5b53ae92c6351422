import { html, type TemplateResult } from 'lit';
import { DIFFICULTIES, type Difficulty } from '../../shared/engine/difficulty.ts';
import { choices, type OpenPlayer } from './controls.ts';
import { LeaderLists } from './leader-lists.ts';
import type { Session } from './session.ts';

/** A cheat is first seen at the top of a ranking, and their name alone may not find them: others can share it. */
export class Leaders {
  private difficulty: Difficulty = 'normal';
  private readonly lists: LeaderLists;

  constructor(
    private readonly session: Session,
    openPlayer: OpenPlayer,
    shownDate: () => string | undefined,
  ) {
    this.lists = new LeaderLists(session, openPlayer, () => {
      const date = shownDate();
      return date ? [date, this.difficulty] : undefined;
    });
  }

  render(): TemplateResult {
    const choose = (difficulty: Difficulty): void => {
      this.difficulty = difficulty;
      this.session.host.requestUpdate();
    };
    return html`<section id="leaders" class="card">
      <div class="heading"><h2>Leaders</h2>${choices('Level', DIFFICULTIES, this.difficulty, choose)}</div>
      ${this.lists.render()}
    </section>`;
  }
}
