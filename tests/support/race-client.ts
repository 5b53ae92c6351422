import { ServerMessage } from '../../shared/contract/race-messages.ts';
import { toLetters } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { byLines } from '../../shared/solver/by-lines.ts';
import { finish } from '../../shared/solver/work.ts';

const PATIENCE_MS = 30_000;

export const UPGRADE = { headers: { Upgrade: 'websocket' } };

/** A client of a race room, over the reply to an upgrade in workerd or from Miniflare's `fetch`. */
export function raceClient({ status, webSocket: socket }) {
  if (!socket) throw new Error(`The upgrade got ${status}.`);
  const unread = [];
  const waiting = new Set();
  const wakeAll = () => {
    for (const wake of waiting) wake();
  };

  /** Gives the first truthy answer of `look`, which is asked again after each event. */
  function until(look) {
    const late = new Error();
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        late.message = `Waited in vain. The last messages: ${JSON.stringify(client.log.slice(-3))}`;
        reject(late);
      }, PATIENCE_MS);
      function wake() {
        const found = look();
        if (!found) return;
        clearTimeout(timer);
        waiting.delete(wake);
        resolve(found);
      }
      waiting.add(wake);
      wake();
    });
  }

  const client = {
    log: [],
    /** Messages that their schema refuses, or that hold a field which it does not name. */
    strays: [],
    /** The latest `room` message. */
    room: undefined,
    closeCode: undefined,
    sendRaw: (data) => socket.send(data),
    send: (message) => socket.send(JSON.stringify(message)),
    move: (moves, seq = 1, round = client.room.round.number) =>
      client.send({ type: 'moves', round, seq, moves }),
    giveUp: () => client.send({ type: 'give_up', round: client.room.round.number }),
    /** Takes the first unread message of a type that `fits`. */
    next: (type, fits = (_) => true) =>
      until(() => {
        const at = unread.findIndex((message) => message.type === type && fits(message));
        return at >= 0 && unread.splice(at, 1)[0];
      }),
    sees: (fits) => until(() => client.room && fits(client.room) && client.room),
    /** Gives the first truthy answer of `look` for any message so far, or still to come. */
    hears: (look) => until(() => client.log.map(look).find(Boolean)),
    closed: () => until(() => client.closeCode),
    close() {
      if (socket.readyState === 1) socket.close(1000);
    },
  };

  socket.addEventListener('message', ({ data }) => {
    const message = data === 'pong' ? { type: 'pong' } : JSON.parse(data);
    const known = JSON.stringify(ServerMessage.safeParse(message).data);
    if (data !== 'pong' && known?.length !== data.length) client.strays.push(data);
    if (message.type === 'room') client.room = message;
    client.log.push(message);
    unread.push(message);
    wakeAll();
  });
  socket.addEventListener('close', ({ code }) => {
    client.closeCode = code;
    wakeAll();
  });
  socket.accept();
  return client;
}

/** Says hello, and waits for the room. */
export async function greet(client, { token, watch } = {}) {
  client.send({ type: 'hello', token, watch });
  await client.next('welcome');
  await client.sees(Boolean);
  return client;
}

/** Moves that solve a board or a round's. */
export function solutionOf({ width, height, tiles }) {
  // Row-by-row play can pass through the solved board before its last move, and a race ends there.
  const puzzle = Puzzle.from({ width, height, tiles });
  return toLetters(
    finish(byLines({ width, height, tiles })).filter((move) => !puzzle.solved && puzzle.move(move)),
  );
}
