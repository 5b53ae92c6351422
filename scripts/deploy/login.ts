import { SOURCE_CONFIG } from './config.ts';
import { DeployError } from './error.ts';
import { failure, hasTerminal, type Wrangler } from './wrangler.ts';

const NOT_LOGGED_IN = /necessary to set a CLOUDFLARE_API_TOKEN/;
const SEVERAL_ACCOUNTS = /More than one account/;

/**
 * Makes sure that wrangler has a login and an account. The probe is a real read, not `whoami`, so
 * the account is chosen by wrangler's own rules (account_id, variables, .env, its cached choice).
 */
export function ensureLogin(wrangler: Wrangler): void {
  const probe = ['d1', 'list', '--config', SOURCE_CONFIG];
  let reply = wrangler.capture([...probe, '--json']);
  if (!reply.ok && hasTerminal() && (NOT_LOGGED_IN.test(reply.text) || SEVERAL_ACCOUNTS.test(reply.text))) {
    // On a terminal wrangler opens the browser, offers the accounts, and remembers both answers.
    wrangler.attach(probe);
    reply = wrangler.capture([...probe, '--json']);
  }
  if (reply.ok) return;
  if (NOT_LOGGED_IN.test(reply.text)) {
    throw new DeployError(
      'You are not logged in to Cloudflare. Run `npx wrangler login` or set CLOUDFLARE_API_TOKEN, then try again.',
    );
  }
  if (SEVERAL_ACCOUNTS.test(reply.text)) {
    throw failure(reply, 'Set CLOUDFLARE_ACCOUNT_ID to the account that you want, then try again.');
  }
  throw failure(reply, 'Could not read your Cloudflare account. Nothing was changed.');
}
