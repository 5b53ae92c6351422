const BOARD = `BOARD is text such as "1 2 3/4 5 6/0 7 8", a file, or - for standard input.
Rows may stand on lines, and tiles be joined by commas, dashes or nothing.
A puzzle's JSON from the API is a board too.`;

const PIPED = `With input piped, it reads a move a line. There a letter says where the BLANK
goes, as "solve" prints it; a number slides that tile.`;

const GENERATE = `  --size SIZE         4, or width by height: 5x3. 2 to 10 each way; default 4
  --difficulty LEVEL  easy, normal (default), hard or random
  --kind KIND         walk (default), or graded: levels that suit the size
  --seed TEXT         the same seed gives the same board`;
const SIZE = '  --size SIZE         width by height, for a flat list that is not square';
const NOTATION = '  --notation WHICH    a letter is where the blank goes (blank, default), or tile';
const PLAIN = '  --plain             type moves as lines, with no redrawing: for screen readers';
const API = '  --api URL           default: SLIDEBOARD_API, or else http://localhost:8787';
const EDITION = `  --edition ID        an edition, such as mini, by its id or its link. With
                      SLIDEBOARD_HOST_TOKEN, you are its host's reader`;
const JSON_OUTPUT = '  --json              print the result, or the error, as JSON';

const PAGES = new Map(
  Object.entries({
    play: `play [BOARD] [OPTIONS]

Play a new scramble, or BOARD: text such as "1 2 3/4 5 6/0 7 8", or a file.
An arrow key or W, A, S, D pushes a tile that way into the gap.
Enter starts, U undoes, H gives a hint, R twice restarts and Q quits.
${PIPED}

${GENERATE}
${NOTATION}
${PLAIN}`,
    daily: `daily [OPTIONS]

Play today's ranked puzzle, with the keys of "play" and no hint.
A game that you leave is kept, and so is a solve that could not be sent.
${PIPED}

${API}
${EDITION}
  --difficulty LEVEL  easy, normal (default) or hard
  --league ID         join a league, by its id or its link
  --name NAME         set your name in the rankings
  --code CODE         sign in with a recovery code. "--code -" asks for it
                      unseen; SLIDEBOARD_CODE can hold it too
  --show-code         print your recovery code, for a browser, and stop
  --new-player        start afresh as another player
${NOTATION}
${PLAIN}`,
    ranking: `ranking [daily|weekly|monthly|all-time|rating] [OPTIONS]

Print a ranking, by default today's.

${API}
${EDITION}
  --difficulty LEVEL  daily: easy, normal (default) or hard
  --by ORDER          daily: moves (default) or time
  --among WHO         people, everyone or friends; default people,
                      or everyone with --json or in a contest
  --date DAY          a day in the period, such as 2026-12-25
  --league ID         only a league, by its id or its link
  --limit N           1 to 100 entries; default 20
  --cursor CURSOR     the next page
  --me                the page around you`,
    draw: `draw PUZZLE_ID [OPTIONS]

Work a contest's prize draw out again: exit 0 if the server's is right, and 1
if not. While the contest is open, print the hash to keep, and exit 3.

${API}
  --hash HASH         the hash that you noted while the contest was open
  --limit N           print N places, up to 100; default 10`,
    scramble: `scramble [OPTIONS]

Print a solvable board.

${GENERATE}`,
    solve: `solve [BOARD] [OPTIONS]

Print a shortest solution up to 4x4, and a quick one for a larger board.
${BOARD}

${SIZE}
${NOTATION}
  --max-nodes N       settle for a quick solution after N positions`,
    verify: `verify BOARD [MOVES] [OPTIONS]

Check that MOVES solve BOARD: exit 0 if they do, and 1 if not.
${BOARD}
MOVES is text such as "RR", "up, left" or "7 8", a file, or standard input.

${SIZE}
${NOTATION}`,
  }),
);

export const overview = `Usage: slideboard COMMAND [OPTIONS]

  play [BOARD]        play a sliding puzzle of any size
  daily               play today's ranked puzzle
  ranking [PERIOD]    print a ranking
  draw PUZZLE_ID      check a contest's prize draw
  scramble            print a solvable board
  solve BOARD         print a shortest solution
  verify BOARD MOVES  check a solution
  init [FOLDER]       write a wrangler project that runs the Worker from this
                      package
  serve               run such a project locally

${BOARD}

"slideboard COMMAND --help" lists a command's options; --version prints the
version. Exit codes: 0 done, 1 not solved or refused, 2 bad input, 3 try later,
130 Ctrl-C. With --json, an error is {"code", "detail"}, with the API's codes or
network, storage, wrong_draw, lost_draw or failed. NO_COLOR turns colours off.`;

/** Undefined for `init` and `serve`, which answer `--help` themselves. */
export function helpFor(command: string = ''): string | undefined {
  const page = PAGES.get(command);
  return page && `Usage: slideboard ${page}\n${JSON_OUTPUT}`;
}
