// A newspaper's site with its own login, which vouches for its readers. See docs/editors/editions.md.
//   SIGNING_SECRET=... node examples/host-site.mjs
import { createHmac, randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const { SIGNING_SECRET, EDITION = 'courier', SLIDEBOARD_API = 'http://localhost:8787' } = process.env;
if (!SIGNING_SECRET) throw new Error("Set SIGNING_SECRET to the edition's signing secret.");

// These two stand in for your own accounts and sessions.
const subscribers = [
  { id: '1001', login: 'ada', password: 'puzzle', name: 'Ada Lovelace' },
  { id: '1002', login: 'alan', password: 'puzzle', name: 'Alan Turing' },
];
const sessions = new Map();

function hostToken({ id, name }) {
  const encode = (part) => Buffer.from(JSON.stringify(part)).toString('base64url');
  // With `ref`, the editor can tell which subscriber has won a prize.
  const claims = { iss: EDITION, sub: id, name, ref: id, exp: Math.floor(Date.now() / 1000) + 3600 };
  const signed = `${encode({ alg: 'HS256', typ: 'JWT' })}.${encode(claims)}`;
  return `${signed}.${createHmac('sha256', SIGNING_SECRET).update(signed).digest('base64url')}`;
}

const SIGN_OUT = '<form method="post" action="/logout"><button>Log out</button></form>';
// The query may hold a friend's challenge, which should outlast the login.
const signIn = (query) => `<form method="post" action="/login${query}">
  <label>Login <input name="login" required></label>
  <label>Password <input name="password" type="password" required></label>
  <button>Log in</button>
</form>`;

const page = (reader, query, notice = '') => `<!doctype html>
<html lang="en"><meta name="viewport" content="width=device-width"><title>The Courier</title>
<h1>The Courier</h1>
${notice}${reader ? SIGN_OUT : signIn(query)}
<slideboard-daily edition="${EDITION}" ${reader ? `host-token="${hostToken(reader)}"` : ''}></slideboard-daily>
<script>
  document.querySelector('slideboard-daily').addEventListener('slideboard-token', async ({ target, detail }) => {
    if (detail.reason === 'missing') return document.querySelector('[name=login]')?.setAttribute('placeholder', 'Log in to be ranked');
    const reply = await fetch('/token');
    if (reply.ok) target.setAttribute('host-token', await reply.text());
    else location.reload();
  });
</script>
<script type="module" src="${SLIDEBOARD_API}/widget.js"></script>`;

const server = createServer(async (request, response) => {
  const session = /(?:^|; )session=([\w-]+)/.exec(request.headers.cookie ?? '')?.[1];
  const reader = sessions.get(session);
  // A reply that holds one reader's token must never be cached for another.
  const send = (status, body, headers) =>
    response
      .writeHead(status, {
        'Content-Type': 'text/html; charset=utf-8',
        'Cache-Control': 'no-store',
        ...headers,
      })
      .end(body);

  const { pathname, search } = new URL(`http://host${request.url}`);
  switch (`${request.method} ${pathname}`) {
    case 'GET /':
      return send(200, page(reader, search));
    case 'GET /token':
      return reader ? send(200, hostToken(reader), { 'Content-Type': 'text/plain' }) : send(401);
    case 'POST /login': {
      const form = new URLSearchParams(await text(request).catch(() => ''));
      const found = subscribers.find(({ login }) => login === form.get('login'));
      if (found?.password !== form.get('password'))
        return send(401, page(reader, search, '<p>Wrong login or password.</p>'));
      const id = randomUUID();
      sessions.set(id, found);
      return send(303, '', { Location: `/${search}`, 'Set-Cookie': `session=${id}; HttpOnly; SameSite=Lax` });
    }
    case 'POST /logout':
      sessions.delete(session);
      return send(303, '', { Location: '/' });
    default:
      return send(404, 'Not found');
  }
});

server.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', () => {
  console.log(`Open http://127.0.0.1:${server.address().port} and log in as ada, with the password puzzle.`);
});
