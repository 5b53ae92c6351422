import type { PageQuery } from '../../../shared/contract/fields.ts';
import type { PastRaces, Race } from '../../../shared/contract/races.ts';
import { rankRacers } from '../../../shared/race/standings.ts';
import { dateAt, zoneOf } from '../../platform/calendar.ts';
import { pageOf, parseCursor } from '../../platform/cursor.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { insertRace, insertResults, raceById, racesOfPlayer, resultsOfRace } from './queries.ts';
import { presentRunner, type Round } from './round.ts';

/** Keyed by the round's id, so saving twice saves once. */
export async function saveResults(services: Services, round: Round): Promise<void> {
  const { id, board, runners, startsAt } = round;
  const results = rankRacers(
    runners.map((runner) => ({ ...presentRunner(round, runner), moves: runner.moves })),
  );
  await services.db.batch([
    insertRace({
      ...board,
      id,
      date: dateAt(services.runtime.now(), zoneOf(services.env)),
      tiles: JSON.stringify(board.tiles),
      racers: runners.length,
    }),
    insertResults({ id, startedAt: startsAt, results: JSON.stringify(results) }),
  ]);
}

export async function readRace({ db }: Services, id: string): Promise<Race> {
  const [[race], rows] = await db.batch([raceById({ id }), resultsOfRace({ id })]);
  if (!race) throw new Refusal('not_found', 'No race has this id.');
  const { date, width, height, tiles, racers } = race;
  const results = rows.map(({ id: player, name, ...result }) => ({
    player: { id: player, name },
    ...result,
  }));
  return { id, date, board: { width, height, tiles }, racers, results };
}

export async function listRaces(
  { db }: Services,
  player: string,
  { limit, cursor }: PageQuery,
): Promise<PastRaces> {
  const list = `races:${player}`;
  const [after] = parseCursor(list, cursor, ['']);
  const { items, next } = pageOf(
    list,
    await db.all(racesOfPlayer({ player, after, limit: limit + 1 })),
    limit,
    (race) => [race.id],
  );
  return { races: items, next };
}
