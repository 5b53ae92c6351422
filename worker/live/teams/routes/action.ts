// What the routes that change a game have in common.
import { GamePage } from '../../../../shared/contract/games.ts';
import { jsonReply, problems } from '../../../platform/http/router.ts';
import type { Services } from '../../../platform/services.ts';
import { asPlayer } from '../../../players/identity/auth.ts';
import type { PlayerRow } from '../../../players/identity/queries.ts';
import { noSuchPlayer } from '../../../players/identity/rules.ts';
import { changeGame } from '../change.ts';
import { readGame } from '../pages.ts';
import type { Draft } from '../rules/draft.ts';
import type { Candidate } from '../rules/seats.ts';
import { candidateById } from '../storage/reads.ts';

export const tags = ['Team games'];

export const REFUSALS = [
  'invalid_request',
  'unauthorized',
  'forbidden',
  'banned',
  'not_found',
  'switched_off',
  'conflict',
  'rate_limited',
] as const;

export const theGame = jsonReply(GamePage, 'The game as it is now, with its latest turns and messages');

/** Spread into a route. */
export const asAction = { tags, ...asPlayer, responses: { 200: theGame, ...problems(...REFUSALS) } };

interface Caller {
  var: { services: Services; player: PlayerRow };
}

/** Applies a rule in the caller's name, and gives the game as they may see it. */
export async function perform(
  { var: { services, player } }: Caller,
  id: string,
  rule: (draft: Draft, actor: string) => void,
): Promise<GamePage> {
  await changeGame(services, id, { actor: player.id, act: (draft) => rule(draft, player.id) });
  return readGame(services, id, player.id);
}

/** The caller as someone who would play. Their solved puzzles are counted as far as `enough`. */
export async function findMe({ var: { services, player } }: Caller, enough: number): Promise<Candidate> {
  const me = await services.db.first(candidateById({ id: player.id, enough }));
  if (!me) throw noSuchPlayer();
  return me;
}
