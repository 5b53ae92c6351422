import { type ApiError, createClient } from '../../shared/client/index.ts';
import type { Draw } from '../../shared/contract/contests.ts';
import { MAX_DRAWN_PLACES } from '../../shared/contract/edition-limits.ts';
import { drawOrder, sha256Hex } from '../../shared/daily/prize-draw.ts';
import { countOf } from '../../shared/text.ts';
import { EXIT, Failure, misuse } from '../failure.ts';
import { readArguments, wholeNumber } from '../options.ts';
import { harmless, print, printJson, warn } from '../output.ts';
import { apiOf } from '../server/address.ts';
import { editionAndReader } from '../server/reader.ts';

const PLACES_SHOWN = 10;

function hashOf(option: string | undefined): string | undefined {
  const hash = option?.replace(/\s/g, '').toLowerCase();
  if (hash === undefined || /^[\da-f]{64}$/.test(hash)) return hash;
  throw misuse(`--hash is the 64 hex digits that were published when the contest opened, not "${option}".`);
}

function wrongDraw(fault: string): Failure {
  return new Failure({ code: 'wrong_draw', detail: `The draw is wrong. ${fault}` });
}

/** Works the draw out again, and names the first thing that the server got wrong. */
async function findFault(draw: Draw, secret: string, entrants: string[]): Promise<string | undefined> {
  const hash = await sha256Hex(secret);
  if (hash !== draw.hash) return `The secret's hash is ${hash}, but ${draw.hash} was promised.`;
  if (new Set(entrants).size < entrants.length) return 'A player is among the entrants twice.';
  if (entrants.length !== draw.total)
    return `The list has ${entrants.length} entrants, and not ${draw.total}.`;
  const order = await drawOrder(secret, entrants, MAX_DRAWN_PLACES);
  const wrong = order.findIndex((id, at) => id !== draw.order[at]?.player.id);
  if (wrong >= 0) return `Place ${wrong + 1} belongs to ${order[wrong]}, and the server says otherwise.`;
  const winner = order.find((_, at) => !draw.order[at]?.disqualified);
  return winner === draw.winner?.id ? undefined : 'The winner is not the first in the draw who still counts.';
}

function describe({ puzzleId, hash, secret, total, order, winner }: Draw, places: number): string[] {
  const row = ({ place, player, disqualified }: Draw['order'][number]): string =>
    `${String(place).padStart(4)}  ${player.id}  ${disqualified ? '(disqualified) ' : ''}${player.name ?? ''}`;
  return [
    `The draw of ${puzzleId} is right: ${countOf(total ?? 0, 'entrant')}.`,
    `Secret: ${secret}`,
    `Hash:   ${hash}`,
    ...order.slice(0, places).map(row),
    winner ? `Winner: ${winner.name} (${winner.id})` : 'There is no winner.',
  ];
}

export async function draw(args: string[]): Promise<number> {
  const { options, words } = readArguments(args, { api: 'string', hash: 'string', limit: 'string' }, 1);
  const puzzleId = words[0]?.trim();
  if (!puzzleId) throw misuse("Give the id of a contest's puzzle, such as courier-2026-12-25.");
  const noted = hashOf(options.hash);
  const places = wholeNumber('--limit', options.limit) ?? PLACES_SHOWN;

  const client = createClient({ api: apiOf(options.api), token: editionAndReader(undefined).reader?.token });
  const read = (): Promise<Draw> => client.getDraw(puzzleId, { limit: MAX_DRAWN_PLACES });
  // The check needs no token, which only shows the readers' names.
  const reply = await read().catch((error: ApiError) => {
    if (error.status !== 401) throw error;
    warn(`${error.message} It came from SLIDEBOARD_HOST_TOKEN. The names below are generated ones.`);
    client.token = undefined;
    return read();
  });
  const { secret, hash, closesAt } = reply;
  if (noted && noted !== hash) throw wrongDraw(`The server's hash is ${hash}, but ${noted} was promised.`);
  if (secret === null) {
    if (options.json) printJson({ verified: false, ...reply });
    else
      print(
        harmless(`The contest is open until ${closesAt}. Keep this, to check its draw then: --hash ${hash}`),
      );
    return EXIT.tryLater;
  }
  if (reply.lost)
    throw new Failure({
      code: 'lost_draw',
      detail:
        'This draw cannot be checked. The server was restored from a backup from before the closing, and no longer has the entrants. A winner who was announced stands.',
    });
  const { entrants } = await client.getEntrants(puzzleId);
  const fault = await findFault(reply, secret, entrants);
  if (fault) throw wrongDraw(fault);

  if (options.json) printJson({ verified: true, ...reply, entrants, order: reply.order.slice(0, places) });
  else {
    const caveat = noted
      ? []
      : ['The hash is the one that the server gives now. With --hash, it is held to an earlier one.'];
    print([...describe(reply, places), ...caveat].map(harmless).join('\n'));
  }
  return EXIT.done;
}
