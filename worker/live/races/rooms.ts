// The Worker's side of a room: finding its object, and creating it.
import type { Room, RoomRequest } from '../../../shared/contract/races.ts';
import { DAY } from '../../platform/calendar.ts';
import { derivedCode, readCode } from '../../platform/codes.ts';
import { callWithRetry } from '../../platform/objects.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { insertCreator, MAX_OPEN_ROOMS, roomsOfPlayer } from './queries.ts';
import type { RaceRoom } from './room.ts';

/** A billion codes, each short enough to read out to a class. */
export const CODE_LENGTH = 6;

function noSuchRoom(): Refusal {
  return new Refusal(
    'not_found',
    `No room has this code. A code has ${CODE_LENGTH} letters and digits, and an empty room closes after an hour.`,
  );
}

export function roomOf({ env }: Services, typedCode: string): DurableObjectStub<RaceRoom> {
  const code = readCode(typedCode);
  if (code.length !== CODE_LENGTH) throw noSuchRoom();
  return (env.RACE_ROOMS as DurableObjectNamespace<RaceRoom>).getByName(code);
}

export async function findRoom(services: Services, typedCode: string): Promise<Room> {
  const room = await callWithRetry(services.runtime, () => roomOf(services, typedCode).describe());
  if (!room) throw noSuchRoom();
  return room;
}

/** If another player's room has `code`, a new code is derived from it. A retry therefore finds the same room. */
export async function createRoom(
  services: Services,
  code: string,
  player: string,
  request: RoomRequest,
): Promise<Room> {
  const now = services.runtime.now();
  const [, rooms] = await services.db.batch([
    insertCreator({ code, player, now, since: now - DAY }),
    roomsOfPlayer({ player }),
  ]);
  if (!rooms.some((room) => room.code === code)) {
    throw new Refusal(
      'conflict',
      `A player may have ${MAX_OPEN_ROOMS} rooms open. An empty one closes after an hour.`,
    );
  }
  const room = await callWithRetry(services.runtime, () =>
    roomOf(services, code).open(code, player, request),
  );
  return room ?? createRoom(services, await derivedCode(`${player} ${code}`, CODE_LENGTH), player, request);
}

export async function expelFromRooms(services: Services, player: string): Promise<void> {
  const rooms = await services.db.all(roomsOfPlayer({ player }));
  await Promise.all(
    rooms.map(({ code }) => callWithRetry(services.runtime, () => roomOf(services, code).expel(player))),
  );
}
