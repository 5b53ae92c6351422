import { connect } from 'node:net';
import { serve } from '../../cli/local/server.ts';
import { bundleWorker } from '../../scripts/build/worker.ts';
import { toLetters } from '../../shared/engine/move.ts';
import { coachedMoves } from '../support/learner.ts';
import { ADMIN_TOKEN, UNLIMITED } from '../support/live-server.ts';

export const TODAY = '2099-12-25-normal';

/** A kept-alive connection. Node's own client costs as much as a bare route, which would flatter every ratio. */
function openLine(port) {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true }).setEncoding('latin1');
  let [text, answer] = ['', null];
  socket.on('data', (data) => {
    text += data;
    const split = text.indexOf('\r\n\r\n') + 4;
    if (split < 4) return;
    const head = text.slice(0, split);
    const length = head.startsWith('HTTP/1.1 204') ? '0' : /content-length: (\d+)/i.exec(head)?.[1];
    if (length ? text.length < split + Number(length) : !text.endsWith('0\r\n\r\n')) return;
    const body = length ? text.slice(split) : text.slice(split).replace(/(^|\r\n)[\da-f]+\r\n/g, '');
    text = '';
    answer({ status: Number(head.slice(9, 12)), head, body });
  });
  return {
    close: () => socket.destroy(),
    async send({ path, body, method = body ? 'POST' : 'GET', token, meter, expect }) {
      const json = body && JSON.stringify(body);
      const headers = [
        `${method} ${/^\/(baseline|admin)/.test(path) ? '' : '/api/v1'}${path} HTTP/1.1`,
        'Host: bench\r\nOrigin: https://site.test',
        body && `Content-Type: application/json\r\nContent-Length: ${Buffer.byteLength(json)}`,
        token && `Authorization: Bearer ${token}`,
        meter && 'X-Meter: 1',
      ];
      const began = performance.now();
      const reply = await new Promise((resolve) => {
        answer = resolve;
        socket.write(`${headers.filter(Boolean).join('\r\n')}\r\n\r\n${json ?? ''}`);
      });
      if (expect ? reply.status !== expect : reply.status >= 300)
        throw new Error(`${path}: ${reply.status} ${reply.body}`);
      const usage = meter && JSON.parse(/x-meter: (.*)/i.exec(reply.head)[1]);
      return { ms: performance.now() - began, json: () => JSON.parse(reply.body), ...usage };
    },
  };
}

/** The benchmark's Worker on workerd, reached directly: Miniflare's own port slows a bare route fourfold. */
export async function rig(dataDir?, vars?) {
  const server = await serve({
    script: await bundleWorker('tests/bench/bench-worker.ts'),
    dataDir,
    vars: { ADMIN_TOKEN, ...vars },
    // With assets, a router would stand before the Worker and slow the bare route.
    overrides: { assets: undefined, ratelimits: UNLIMITED, unsafeDirectSockets: [{ host: '127.0.0.1' }] },
  });
  const port = Number((await server.runtime.unsafeGetDirectURL('slideboard')).port);
  const rows = async (sql) => (await server.db.prepare(sql).all()).results;
  /** Runs `work` on a new connection, as workerd closes one that idles. */
  async function online(work) {
    const line = openLine(port);
    return work(line.send).finally(line.close);
  }
  const send = (request) => online((direct) => direct(request));

  await rows('create table bare (id integer primary key, moves text)');
  await send({ path: '/puzzles/daily' });
  const solutions = {};
  /** By the coach's method, as a person would solve it. */
  async function solutionOf(id) {
    solutions[id] ??= toLetters(coachedMoves((await send({ path: `/puzzles/${id}` })).json()));
    return solutions[id];
  }
  const solution = await solutionOf(TODAY);
  const signUp = async () => (await send({ path: '/players', body: {} })).json().token;
  const bytes = async () => (await server.db.prepare('select 1').run()).meta.size_after;
  const upkeep = () => send({ path: '/baseline/upkeep' });
  return { port, upkeep, rows, bytes, send, online, solution, solutionOf, signUp, stop: server.stop };
}
