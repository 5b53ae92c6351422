// The programs in docs/editions.md run as they are printed.
import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { parOfSize } from '../../worker/puzzles/daily/par.ts';
import { ADMIN_TOKEN } from '../support/live-server.ts';
import { solutionIn } from '../support/publisher.ts';
import { useServer } from '../support/use-server.ts';

const live = await useServer();

const GUIDE = readFileSync('docs/editions.md', 'utf8');

/** Runs the first block of the guide that holds `sign`, and gives what it prints. */
async function runBlock(sign, [command, ...args], env) {
  const [, code] = [...GUIDE.matchAll(/^```\w+\n(.*?)^```/gms)].find((block) => block[1].includes(sign));
  const local = code.replaceAll('http://localhost:8787', live.url);
  return (
    await promisify(execFile)(command, [...args, local], { env: { ...process.env, ...env } })
  ).stdout.trim();
}

test.for([
  ['Node', 'createHmac', [process.execPath, '--input-type=module', '-e']],
  ['PHP', 'hash_hmac', ['php', '-r']],
  ['Python', 'hmac.digest', ['python3', '-c']],
])('a token signed in %s puts a subscriber on the ranking', async ([, sign, command], { skip }) => {
  skip(spawnSync(command[0], ['--version']).status !== 0, `${command[0]} is not installed`);
  const keys = JSON.parse(await runBlock('KEYS=', ['bash', '-euo', 'pipefail', '-c'], { ADMIN_TOKEN }));
  const client = live.client(await runBlock(sign, command, { SIGNING_SECRET: keys.signingSecret }));
  const { puzzles, edition } = await client.getToday({ edition: 'courier' });
  expect(edition.players).toBe('vouched');
  await client.submitScore(puzzles[0].id, { moves: await solutionIn(live, 'courier') });
  const { entries } = await client.getRanking('daily', { edition: 'courier' });
  expect(entries).toMatchObject([{ player: { name: 'Zoë' } }]);
});

test('the table of par is the one in use', () => {
  const sides = [3, 4, 5, 6];
  const pars = (size) => DIFFICULTIES.map((level) => parOfSize(size, level)).join(' / ');
  expect(GUIDE.match(/\d+ \/ \d+ \/ \d+/g)).toEqual(
    sides.flatMap((width) => sides.map((height) => pars({ width, height }))),
  );
});
