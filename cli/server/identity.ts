// The options of `daily` that say who plays.
import { hasFingerprint } from '../../shared/client/credentials.ts';
import type { NewPlayer } from '../../shared/client/index.ts';
import { EXIT, Failure, misuse } from '../failure.ts';
import { STANDARD_INPUT } from '../input.ts';
import { harmless, print, printJson, warn } from '../output.ts';
import type { Account } from './account.ts';
import { askSecret } from './secret.ts';

export const IDENTITY_OPTIONS = {
  name: 'string',
  code: 'string',
  'show-code': 'boolean',
  'new-player': 'boolean',
} as const;

interface Identity {
  name?: string;
  code?: string;
  'show-code'?: boolean;
  'new-player'?: boolean;
}

/** Signs in, signs up or renames, as asked. */
export async function identify(account: Account, options: Identity): Promise<void> {
  if (account.reader) {
    const option = Object.keys(IDENTITY_OPTIONS).find((name) => name in options);
    if (option) throw misuse(`--${option} does not go with SLIDEBOARD_HOST_TOKEN: the host says who plays.`);
    return;
  }
  const former = account.player;
  const { SLIDEBOARD_CODE } = process.env;
  if (options['new-player']) {
    if (options.code ?? SLIDEBOARD_CODE) throw misuse('--new-player does not go with a recovery code.');
    await account.signUp(options.name);
  } else {
    // The variable is there on every run, and one sign-in is enough.
    const standing = SLIDEBOARD_CODE && !account.hasCode(SLIDEBOARD_CODE) ? SLIDEBOARD_CODE : undefined;
    const code =
      options.code === STANDARD_INPUT ? await askSecret('Recovery code') : (options.code ?? standing);
    if (code !== undefined) warn(`Signed in as ${(await account.signIn(code)).name}.`);
    if (options.name !== undefined) await account.rename(options.name);
  }
  if (former && former.id !== account.player?.id) {
    warn(`The recovery code of ${former.name}, who played here before, stays in ${account.store.path}.`);
    if (account.store.read().formerPlayers.at(-1)?.unfinished)
      warn('Their saved games and waiting solves go on when they sign in here again.');
  }
}

/** If the server cannot be asked, the code that is kept is the best there is. */
async function isReplaced({ client }: Account, { token, recoveryCode }: NewPlayer): Promise<boolean> {
  client.token = token;
  const today = await client.getToday().catch(() => undefined);
  return !hasFingerprint(recoveryCode, today?.player?.recoveryFingerprint);
}

export async function showCode(account: Account, json: boolean): Promise<number> {
  const { player, client } = account;
  if (!player) {
    throw new Failure({
      code: 'not_found',
      detail: `Nobody has played on ${client.api} from here. Play once, or add --name or --code.`,
    });
  }
  if (await isReplaced(account, player)) {
    throw new Failure({
      code: 'conflict',
      detail:
        'Your recovery code was replaced on another device, so the one that is kept here no longer works.',
    });
  }
  const { id, name, recoveryCode } = player;
  if (json) printJson({ id, name, recoveryCode });
  else print(harmless(recoveryCode));
  if (!json && process.stdout.isTTY) {
    warn(`Enter it under "Played before?" in a browser. Whoever has it can play as ${name}.`);
  }
  return EXIT.done;
}
