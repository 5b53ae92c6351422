import { ApiError, type DailyPuzzle } from '../../shared/client/index.ts';
import { isFinalRefusal } from '../../shared/client/submission.ts';
import type { DailyQuery } from '../../shared/contract/puzzles.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { Game } from '../../shared/engine/game.ts';
import { makeMoves } from '../../shared/engine/notation.ts';
import { countOf } from '../../shared/text.ts';
import { EXIT, Failure, isTemporary, misuse } from '../failure.ts';
import { controlsFor, GAME_OPTIONS, victory } from '../game/index.ts';
import { now } from '../game/session.ts';
import { STANDARD_INPUT } from '../input.ts';
import { choice, readArguments } from '../options.ts';
import { harmless, print, printJson, warn } from '../output.ts';
import { Account } from '../server/account.ts';
import { placeOf } from '../server/address.ts';
import { enterContest, isOpenContest, readersOnly, timeLimitOf } from '../server/contest.ts';
import { IDENTITY_OPTIONS, identify, showCode } from '../server/identity.ts';
import { send, Unranked } from '../server/outbox.ts';
import { editionAndReader } from '../server/reader.ts';
import { scoreText } from '../server/score-text.ts';
import { shareText } from '../server/share.ts';
import type { Slot } from '../server/store.ts';

const NOT_VOUCHED = "This edition ranks only its host's readers, who play with SLIDEBOARD_HOST_TOKEN.";

interface Round {
  puzzle: DailyPuzzle;
  game: Game;
  league?: string | undefined;
  clockOffset?: number | undefined;
}

/** Lets a game go on while the server is out of reach. */
function unlessTemporary(error: unknown): undefined {
  if (isTemporary(error)) return undefined;
  throw error;
}

/** Sends the solves that earlier runs left, as far as the server answers. Gives a sentence for the game's title. */
async function sendWaiting(account: Account): Promise<string> {
  let [sent, refused] = ['', ''];
  for (const solve of account.store.read().unsent) {
    const subject = `Your waiting solve of ${solve.puzzleId}`;
    try {
      const answer = await send(account, solve).then(scoreText, (error: unknown) =>
        error instanceof Unranked ? error.message : Promise.reject(error),
      );
      warn(`${subject} was sent. ${answer.replaceAll('\n', ' ')}`);
      sent = 'Your waiting solve reached the server.';
    } catch (error) {
      if (isTemporary(error)) {
        warn(`${subject} is still kept.`);
        break;
      }
      if (!isFinalRefusal(error)) throw error;
      warn(`${subject} was refused: ${error.message}`);
      refused = 'A waiting solve was refused.';
    }
  }
  return refused || sent;
}

/** A newcomer, and anyone whose request is lost, joins with their solve instead. */
async function join(account: Account, league: string, edition: string | undefined): Promise<void> {
  const found = await account.client.getLeague(league).catch(unlessTemporary);
  if (!found || !(account.reader ?? account.player)) return;
  try {
    await account.asPlayer((client) => client.joinLeague(league, { edition }));
    warn(`You are in the league ${found.name}.`);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    warn(`You have not joined the league ${found.name}: ${error.message}`);
  }
}

/** How far the server's clock is ahead of this run's. */
function readClockOffset({ client }: Account): Promise<number | undefined> {
  return client.getTime().then((time) => Date.parse(time.now) - now(), unlessTemporary);
}

/** The game that was left, for as long as its puzzle takes scores. */
async function resume(
  { store, client }: Account,
  slot: Slot,
  clockOffset: number | undefined,
): Promise<Round | undefined> {
  const saved = store.read().games[slot];
  if (!saved?.puzzle || Game.restore(saved.game)?.state !== 'playing') return undefined;
  // The computer's clock may have been set since. Without the server, it is only known that time does not run back.
  const jump =
    clockOffset !== undefined && saved.clockOffset !== undefined
      ? saved.clockOffset - clockOffset
      : Math.min(0, now() - (saved.savedAt ?? 0));
  const game = Game.restore({ ...saved.game, startedAt: Number(saved.game.startedAt) + jump });
  const offset = clockOffset ?? (saved.clockOffset === undefined ? undefined : saved.clockOffset - jump);
  const isPastClosing = now() + (offset ?? 0) > Date.parse(saved.puzzle.closesAt);
  const closed =
    clockOffset === undefined
      ? isPastClosing
      : await client.getPuzzle(saved.puzzle.id).then(
          (puzzle) => puzzle.closed,
          (error: unknown) => (isTemporary(error) ? isPastClosing : !isOpenContest(error)),
        );
  return closed || !game ? undefined : { ...saved, game, clockOffset: offset };
}

async function deal(account: Account, query: DailyQuery): Promise<Round> {
  const contest = account.reader && (await enterContest(account, account.reader.edition));
  if (contest) return contest;
  try {
    const puzzle = await account.client.getDailyPuzzle(query);
    return { puzzle, game: new Game(puzzle) };
  } catch (error) {
    if (!isOpenContest(error)) throw error;
    if (!account.reader) throw readersOnly();
    throw new Failure({ code: 'conflict', detail: 'The day has just turned. Run this again.' });
  }
}

export async function daily(args: string[]): Promise<number> {
  const kinds = {
    api: 'string',
    difficulty: 'string',
    edition: 'string',
    league: 'string',
    ...IDENTITY_OPTIONS,
    ...GAME_OPTIONS,
  } as const;
  const { options } = readArguments(args, kinds, 0);
  const { notation, playGame } = controlsFor(options);
  const difficulty = choice('--difficulty', options.difficulty, DIFFICULTIES) ?? 'normal';
  const place = placeOf(options);
  const { edition, reader } = editionAndReader(place.edition);
  if (edition && options.difficulty)
    throw misuse('An edition has one puzzle a day, so it takes no --difficulty.');
  const slot: Slot = edition ? `edition:${edition}` : difficulty;
  const account = new Account(place.api, reader);
  const { store, client } = account;

  // The player who is about to leave sends their own solves. If their token has ended, those are put aside.
  if (account.player && (options['new-player'] || options.code !== undefined))
    await sendWaiting(account).catch(
      (error: Failure) => error.code === 'unauthorized' || Promise.reject(error),
    );
  await identify(account, options);
  if (options['show-code']) return showCode(account, options.json === true);
  const news = await sendWaiting(account);
  // A piped code leaves no input for moves.
  if (options.code === STANDARD_INPUT && !process.stdin.isTTY) {
    if (options.json) printJson({ id: account.player?.id, name: account.player?.name });
    return EXIT.done;
  }

  // Piped moves are written for the scramble, so they neither continue a game nor replace one.
  const keeps = process.stdin.isTTY;
  const clockOffset = keeps ? await readClockOffset(account) : undefined;
  const round =
    (keeps && (await resume(account, slot, clockOffset))) || (await deal(account, { difficulty, edition }));
  const { puzzle, game } = round;
  const league = place.league ?? round.league;
  if (league && league !== round.league) await join(account, league, edition);
  const isNewcomer = !reader && !store.read().player;
  const about = edition ? await client.getEdition(edition).catch(unlessTemporary) : undefined;
  const isRanked = reader !== undefined || about?.players !== 'vouched';
  if (!isRanked) warn(NOT_VOUCHED);
  const title = harmless(about?.title ?? edition ?? 'Slideboard');
  const heading = `${title} ${puzzle.date}, ${puzzle.difficulty}, par ${puzzle.par}${timeLimitOf(puzzle)}`;

  let lastSeen = JSON.stringify(game);
  await playGame({
    game,
    title: `${heading}${isRanked ? '' : ', unranked'}${news && `. ${news}`}`,
    beforeStart: async () => {
      if (isRanked) await account.asPlayer(() => client.startPuzzle(puzzle.id)).catch(unlessTemporary);
    },
    afterMove: () => {
      // A key or a line that changes nothing must not save this game over another terminal's.
      if (JSON.stringify(game) === lastSeen || !(keeps || game.solved)) return;
      lastSeen = JSON.stringify(game);
      // One write, so that no instant finds the solve in neither place.
      account.updateUnfinished(({ games, unsent }) => {
        const clock = { savedAt: now(), clockOffset: round.clockOffset ?? clockOffset };
        if (keeps) games[slot] = game.solved ? undefined : { puzzle, game: game.toJSON(), league, ...clock };
        if (game.solved && isRanked)
          unsent.push({ puzzleId: puzzle.id, moves: makeMoves(game.history), league });
      });
    },
  });

  const { solved, moveCount } = game;
  const result = { solved, puzzleId: puzzle.id, moves: makeMoves(game.history, notation), moveCount };
  if (!solved) {
    const kept = keeps && game.state === 'playing' ? ' The game is kept, and its clock runs on.' : '';
    if (options.json) printJson(result);
    else print(`Not solved after ${countOf(moveCount, 'move')}.${kept}`);
    return EXIT.refused;
  }

  if (!options.json) print(victory(game));
  if (!isRanked) {
    if (options.json) printJson({ ...result, ranked: false });
    else print('The solve is not ranked.');
    return EXIT.done;
  }
  const score = await send(account, { puzzleId: puzzle.id, moves: makeMoves(game.history), league }).catch(
    (error: unknown) => {
      const isAnswered = isFinalRefusal(error) || error instanceof Unranked;
      if (isAnswered || !(error instanceof ApiError || error instanceof Failure)) throw error;
      error.message += ` Your solve is kept: run daily again before ${puzzle.closesAt} to send it.`;
      throw error;
    },
  );
  if (options.json) printJson({ ...result, ...score });
  else print(scoreText(score));
  if (isNewcomer && !options.json) {
    print(
      `You are ${harmless(account.player?.name ?? '')}. --name changes that, and --show-code takes you to a browser.`,
    );
  }
  if (!options.json && score.rank !== null)
    print(`\nTo challenge a friend, share this:\n\n${await shareText(account, puzzle, score, title)}`);
  return EXIT.done;
}
