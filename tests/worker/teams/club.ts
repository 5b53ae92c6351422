import { expect } from 'vitest';
import { toLetters } from '../../../shared/engine/move.ts';
import { solve } from '../../../shared/solver/index.ts';
import { createWorld, rows } from '../world.ts';

export const SMALL = { width: 3, height: 3, difficulty: 'normal', turnSeconds: 3600 };

/** A world with rated players, named P1, P2 and so on, and shorthand for their games. */
export async function createClub(size, options?) {
  const world = await createWorld(options);
  const puzzle = `${new Date(world.now()).toISOString().slice(0, 10)}-normal`;
  const people = [];
  for (let n = 1; n <= size; n++) {
    people.push(await world.player(`P${n}`));
    await world.solve(people.at(-1), 0, puzzle);
  }

  function open(id) {
    const game = {
      id,
      call: (as, method, path = '', body?) => world.call(method, `/games/${id}${path}`, { as, body }),
      /** As `call`, for what must succeed. */
      async do(as, method, path = '', body?) {
        const reply = await game.call(as, method, path, body);
        expect(reply.status, JSON.stringify(reply.body)).toBeLessThan(300);
        return reply.body;
      },
      read: (as?) => game.do(as, 'GET'),
      invite: (as, slot, guest?) => game.do(as, 'PUT', `/slots/${slot}/invitation`, { playerId: guest?.id }),
      join: (as, code?) => game.call(as, 'PUT', '/players/me', { code }),
      async mover() {
        const { turn, teams } = await game.read();
        const { player } = teams.flatMap((team) => team.slots)[turn.slot - 1];
        return people.find((one) => one.id === player.id);
      },
      /** Whoever is to move plays `moves`, by default the start of a shortest solution. */
      async play(moves?, more = {}) {
        const as = await game.mover();
        const { settings, teams, me, turn } = await game.read(as);
        const best = toLetters(solve({ ...settings, tiles: teams[me.team - 1].tiles }).value.moves);
        const chosen =
          typeof moves === 'function' ? moves(best) : (moves ?? best.slice(0, settings.movesPerTurn));
        return game.do(as, 'POST', '/turns', { number: turn.number, moves: chosen, ...more });
      },
      /** A turn that leaves the board as it was. */
      dither: (more?) => game.play((best) => best[0] + { U: 'D', D: 'U', L: 'R', R: 'L' }[best[0]], more),
      async playOut() {
        while ((await game.read()).status === 'running') await game.play();
        return game.read();
      },
      /** Gives both teams this board, as no route can choose one. */
      deal: (tiles) =>
        rows(
          `update games set state = json_replace(state, '$.scramble', json(?1), '$.teams[0].tiles', json(?1), '$.teams[1].tiles', json(?1)) where id = ?2`,
          JSON.stringify(tiles),
          id,
        ),
    };
    return game;
  }

  const club = {
    world,
    people,
    async create(teamSizes, settings = {}, master = people[0]) {
      const reply = await world.post('/games', master, { ...SMALL, teamSizes, ...settings });
      expect(reply.status, JSON.stringify(reply.body)).toBe(201);
      return open(reply.body.id);
    },
    /** A game whose slots hold P1, P2 and so on. */
    async gather(teamSizes, settings?) {
      const game = await club.create(teamSizes, settings);
      for (let slot = 2; slot <= teamSizes.reduce((a, b) => a + b); slot++) {
        await game.invite(people[0], slot, people[slot - 1]);
        await game.join(people[slot - 1]);
      }
      return game;
    },
    async begin(teamSizes, settings?) {
      const game = await club.gather(teamSizes, settings);
      await game.do(people[0], 'POST', '/start');
      return game;
    },
    notices: async (as) =>
      (await world.get('/games/notices', { as })).body.notices.map(({ kind, player }) =>
        player ? `${kind} by ${player.name}` : kind,
      ),
    waiting: async (as) => (await world.get('/games/status', { as })).body,
  };
  return club;
}

/** Each team's slots: a name, an invitation in brackets, or a dash. */
export const lineup = ({ teams }) =>
  teams.map(({ slots }) =>
    slots.map(
      ({ player, invitation }) =>
        player?.name ?? (invitation ? `(${invitation.player?.name ?? 'link'})` : '-'),
    ),
  );
