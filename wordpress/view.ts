// Loads the widget on a WordPress page, and keeps its elements supplied with the member's host token.
// Addresses are read only from <slideboard-daily>, a tag that WordPress does not let an author write.
import type { TokenRequest } from '../widget/tags/types.ts';

/** `off`: the page is a cached one, from before the secret was removed. */
interface Login {
  status: 'member' | 'unnamed' | 'visitor' | 'off' | 'failed';
  token?: string;
}

const FOR_MEMBERS = 'slideboard-daily[data-token-url]';
const TIMEOUT_MS = 10_000;
/** A site whose clock is far behind signs tokens that have already expired, and must not be asked without end. */
const MAX_RENEWALS_A_MINUTE = 3;

let login: Login | undefined;
let asking: Promise<void> | undefined;
let recentRenewals = 0;

/** Without a new token an element keeps its old one, so that the member's solve waits for their next login. */
function show(latest: Login): void {
  login = latest;
  for (const element of document.querySelectorAll(FOR_MEMBERS))
    if (latest.token) element.setAttribute('host-token', latest.token);
  for (const note of document.querySelectorAll<HTMLElement>('.slideboard-notes [data-status]'))
    note.hidden = note.dataset.status !== latest.status;
}

async function fetchLogin(url: string): Promise<Login> {
  try {
    // No cache keeps the reply to a POST.
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const reply = await fetch(url, { method: 'POST', credentials: 'include', signal });
    const answer: Login = await reply.json();
    return reply.ok && answer.status ? answer : { status: 'failed' };
  } catch {
    return { status: 'failed' };
  }
}

/** All the page's elements share one request. */
async function ask(): Promise<void> {
  const url = document.querySelector<HTMLElement>(FOR_MEMBERS)?.dataset.tokenUrl;
  if (!url) return;
  asking ??= fetchLogin(url).then((latest) => {
    asking = undefined;
    show(latest);
  });
  await asking;
}

function answerElement(event: Event): void {
  if (asking || !(event.target as Element).matches(FOR_MEMBERS)) return;
  // An element that lacks a token may have come late, as with endless scrolling.
  if ((event as CustomEvent<TokenRequest>).detail.reason === 'missing') login ? show(login) : ask();
  else if (recentRenewals >= MAX_RENEWALS_A_MINUTE) show({ status: 'failed' });
  else {
    recentRenewals++;
    setTimeout(() => recentRenewals--, 60_000);
    ask();
  }
}

async function start(): Promise<void> {
  const api = document.querySelector('.slideboard > slideboard-daily')?.getAttribute('api');
  if (!api) return;
  document.addEventListener('slideboard-token', answerElement);
  document.addEventListener('click', ({ target }) => {
    if (target instanceof Element && target.closest('.slideboard-notes button')) ask();
  });
  addEventListener('online', () => login?.status === 'failed' && ask());
  // The reader may have logged in, or chosen a name, in another tab.
  document.addEventListener(
    'visibilitychange',
    () => !document.hidden && login?.status !== 'member' && ask(),
  );
  // The token comes first, or a member could begin a game as a visitor.
  await ask();
  await import(`${api}/widget.js`);
}

if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', start);
else start();
