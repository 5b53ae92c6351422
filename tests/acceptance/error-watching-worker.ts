// The clocked Worker, whose iframe page starts with the script that reports errors.
import clocked from '../support/clocked-worker.ts';
import { WATCH_ERRORS } from './watch-errors.ts';

export * from '../support/clocked-worker.ts';

export default {
  async fetch(request, env, context) {
    const { pathname } = new URL(request.url);
    if (pathname === '/watch-errors.js')
      return new Response(WATCH_ERRORS, { headers: { 'Content-Type': 'text/javascript' } });
    const reply = await clocked.fetch(request, env, context);
    if (pathname !== '/embed') return reply;
    const element = (head) => void head.prepend('<script src="/watch-errors.js"></script>', { html: true });
    return new HTMLRewriter().on('head', { element }).transform(reply);
  },
};
