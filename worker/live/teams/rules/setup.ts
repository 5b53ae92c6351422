// A game from its creation to its start.

import type { GameChange } from '../../../../shared/contract/game-requests.ts';
import type { GameSettings } from '../../../../shared/contract/games.ts';
import { scramble } from '../../../../shared/engine/scramble.ts';
import { isWithinReach } from '../../../../shared/solver/reach.ts';
import { isolate } from '../../../../shared/text.ts';
import { DAY } from '../../../platform/calendar.ts';
import { Refusal } from '../../../platform/refusal.ts';
import { assertMaster, assertStatus, type Draft, notify } from './draft.ts';
import { type Game, holderOf, inviteeOf, linkOf, playersOf, slotsOf, teamNumbers, teamOf } from './game.ts';
import { beginTurn } from './play.ts';
import { assertMayPlay, type Candidate, seat } from './seats.ts';

/** A game that has not started by then is deleted. */
const SETUP_MS = 30 * DAY;

export function newGame(id: string, settings: GameSettings, master: Candidate, now: number): Game {
  assertMayPlay(master);
  const game: Game = {
    id,
    settings,
    status: 'setup',
    createdAt: now,
    deadline: now + SETUP_MS,
    links: [],
    teams: [],
    messageCount: 0,
    seats: [],
  };
  Object.assign(seat(game, master, 'player', 1), { master: true, seenAt: now });
  return game;
}

function lineUp(game: Game, teams: (string | null)[][]): void {
  const { teamSizes } = game.settings;
  if (
    teams.length !== teamSizes.length ||
    teams.some((team, at) => team.length > (teamSizes[at] as number))
  ) {
    throw new Refusal(
      'invalid_request',
      `The field "teams" must fit the game's teams of ${teamSizes.join(':')}.`,
    );
  }
  const unplaced = new Map<string, { slot: number }>([
    ...game.seats.filter(({ role }) => role !== 'former').map((one) => [one.playerId, one] as const),
    ...game.links.map((link) => [link.code, link] as const),
  ]);
  for (const [at, team] of teams.entries()) {
    for (const [place, id] of team.entries()) {
      if (id === null) continue;
      const placed = unplaced.get(id);
      if (!placed) throw new Refusal('conflict', `"${id}" is named twice, or has no slot in this game.`);
      placed.slot = slotsOf(game, at + 1)[place] as number;
      unplaced.delete(id);
    }
  }
  if (unplaced.size > 0) {
    throw new Refusal(
      'conflict',
      `These have a slot too, and need a place: ${[...unplaced.keys()].join(', ')}.`,
    );
  }
}

export function arrange({ game }: Draft, master: string, { teams, handicap }: GameChange): void {
  assertMaster(game, master);
  assertStatus(game, 'setup');
  if (teams) lineUp(game, teams);
  if (handicap && game.settings.type === 'zen') throw new Refusal('conflict', 'A Zen game has no handicap.');
  if (handicap) game.handicap = handicap;
}

/** What keeps a game in setup from starting, a sentence for each. */
export function whatIsMissing(game: Game): string[] {
  if (game.status !== 'setup') return [];
  return teamNumbers(game).flatMap((team) => {
    const name = game.settings.type === 'zen' ? 'The team' : `Team ${team}`;
    const open = slotsOf(game, team).filter((slot) => !holderOf(game, slot));
    const invited = open.flatMap((slot) => inviteeOf(game, slot) ?? []);
    const links = open.filter((slot) => linkOf(game, slot)).length;
    const empty = open.length - invited.length - links;
    return [
      empty > 0 && `${name} needs ${empty} more ${empty > 1 ? 'players' : 'player'}.`,
      links > 0 && `${name} has ${links} unused invitation ${links > 1 ? 'links' : 'link'}.`,
      ...invited.map((one) => `${isolate(one.name ?? 'A player')} has not answered the invitation.`),
    ].filter((sentence) => sentence !== false);
  });
}

export function start(draft: Draft, master: string, seed: string): void {
  const { game } = draft;
  assertMaster(game, master);
  assertStatus(game, 'setup', 'running');
  if (game.status === 'running') return;
  const missing = whatIsMissing(game);
  if (missing.length > 0) throw new Refusal('conflict', `The game cannot start yet. ${missing.join(' ')}`);

  const { tiles } = scramble({ ...game.settings, seed });
  game.status = 'running';
  game.startedAt = draft.now;
  game.scramble = tiles;
  if (!isWithinReach(game.settings)) game.optimal = null;
  game.teams = teamNumbers(game).map(() => ({ tiles, moveCount: 0, turns: 0, passed: 0 }));
  game.seats = playersOf(game);
  for (const player of game.seats) player.playedFor = teamOf(game, player.slot);
  notify(draft, game.seats, 'started', master);
  beginTurn(draft);
}

export function discard(draft: Draft, by?: string): void {
  const present = draft.game.seats.filter(({ role }) => role !== 'former');
  notify(draft, present, 'deleted', by);
  draft.deleted = true;
}

export function deleteGame(draft: Draft, master: string): void {
  assertMaster(draft.game, master);
  assertStatus(draft.game, 'setup');
  discard(draft, master);
}
