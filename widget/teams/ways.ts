import type { ApiError } from '../../shared/client/error.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Actions } from '../core/forms.ts';
import type { Server } from '../core/server.ts';
import { wordsOf } from './words.ts';

/** The ways from one screen of `<slideboard-teams>` to another. */
export interface Ways {
  /** With no id, goes to the lists. */
  open(game?: string): void;
  /** To the daily puzzle, for a rating. `then` runs on the way back, if the player has got one. */
  qualify(then?: () => void): void;
}

/** Team games are in English, as the server is, so its own words for a refusal serve. */
export function reword(host: SlideboardElement, error: Partial<ApiError>): string | undefined {
  if (error.code === 'switched_off') return wordsOf(host)('teamsOff');
  return error.status && !error.temporary ? error.message : undefined;
}

/** An action that needs a rating takes a player without one to the daily puzzle, and goes on afterwards. */
export class TeamActions extends Actions {
  constructor(
    host: SlideboardElement,
    private readonly ways: Ways,
  ) {
    super(host, (error, name) =>
      name === 'turn' && error.temporary ? wordsOf(host)('turnNotSent') : reword(host, error),
    );
  }

  override run(name: string, work: () => Promise<unknown>): Promise<void> {
    return super.run(name, () =>
      work().catch((error: ApiError) => {
        if (error.code !== 'unrated') throw error;
        this.ways.qualify(() => this.run(name, work));
      }),
    );
  }
}

/** Nobody becomes a player merely by looking, but a token that has stopped working is replaced. */
export function asReader<Reply>(server: Server, call: () => Promise<Reply>): Promise<Reply> {
  return server.player ? server.asPlayer(call) : call();
}
