// The Worker with a list of the requests that reach it. Those for static assets never do, and are free.
import worker from './clocked-worker.ts';

export * from './clocked-worker.ts';

const requests = [];

export default {
  fetch(request, env, context) {
    const { pathname } = new URL(request.url);
    if (pathname === '/requests') return Response.json(requests.splice(0));
    if (!pathname.startsWith('/test/')) requests.push(`${request.method} ${pathname}`);
    return worker.fetch(request, env, context);
  },
};
