import type { MiddlewareHandler } from 'hono';
import { digest } from '../core/codes.ts';
import { Refusal } from '../core/refusal.ts';
import { forgetReplies } from '../http/cache.ts';
import { bearerToken } from '../http/operator.ts';
import { spend, spendAddressWrite } from '../http/rate-limit.ts';
import type { AppEnv } from '../http/router.ts';
import type { Services } from '../services.ts';
import { assertRunning, readEdition } from './lookup.ts';
import type { EditionRow } from './tables.ts';

type EditorEnv = AppEnv & { Variables: { edition: EditionRow } };

/** The edition that an editor key opens. It is checked against the stored row, so a replaced key stops working at once. */
export async function editionOfKey(services: Services, key: string = ''): Promise<EditionRow | undefined> {
  const id = /^sbe_([a-z\d-]+)_/.exec(key)?.[1];
  const edition = id ? await readEdition(services, id) : undefined;
  return edition?.editorHash === (await digest(key)) ? edition : undefined;
}

const requireEditor: MiddlewareHandler<EditorEnv> = async (c, next) => {
  const { services } = c.var;
  const writes = c.req.method !== 'GET' && c.req.method !== 'HEAD';
  if (writes) await spendAddressWrite(c);
  const edition = await editionOfKey(services, bearerToken(c));
  if (edition?.id !== (c.req.param('id') ?? '').trim().toLowerCase()) {
    throw new Refusal(
      'unauthorized',
      'This is not the editor key of this edition. Send it as "Authorization: Bearer KEY". The operator can replace a lost one.',
    );
  }
  assertRunning(edition);
  if (writes) await spend(c.env.PLAYER_WRITE_LIMIT, `editor of ${edition.id}`, 'changes to this edition');
  c.set('edition', edition);
  await next();
  if (writes) forgetReplies(services);
};

/** Spread into a route under `/editions/{id}` that only that edition's editor may call. */
export const asEditor = {
  tags: ['Editions'],
  security: [{ editor: [] }],
  middleware: [requireEditor] as [MiddlewareHandler<EditorEnv>],
};
