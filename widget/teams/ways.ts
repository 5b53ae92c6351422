import type { ApiError } from '../../shared/client/error.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Actions } from '../core/forms.ts';
import type { Server } from '../core/server.ts';
import { wordsOf } from './words.ts';

/** The ways from one screen of `<slideboard-teams>` to another. */
export interface Ways {
  /** With no id, goes to the lists. */
  open(game?: string): void;
  /** To the daily puzzle, for a rating. */
  qualify(): void;
}

/** Team games are in English, as the server is, so its own words for a refusal serve. */
export function reword(host: SlideboardElement, error: Partial<ApiError>): string | undefined {
  if (error.code === 'switched_off') return wordsOf(host)('teamsOff');
  return error.status && !error.temporary ? error.message : undefined;
}

/** Actions that take a player without a rating to the daily puzzle. */
export function teamActions(host: SlideboardElement, ways: Ways): Actions {
  return new Actions(host, (error) => {
    if (error.code !== 'unrated') return reword(host, error);
    ways.qualify();
    return '';
  });
}

/** Nobody becomes a player merely by looking, but a token that has stopped working is replaced. */
export function asReader<Reply>(server: Server, call: () => Promise<Reply>): Promise<Reply> {
  return server.player ? server.asPlayer(call) : call();
}
