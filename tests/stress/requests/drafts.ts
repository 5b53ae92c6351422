// A request from an operation's description: first as a draft that should pass, then spoiled, then as bytes.
import { ADMIN_TOKEN } from '../../support/live-server.ts';
import { knownValue } from './guides.ts';
import { asText, fitting, odd, spoiled } from './values.ts';

const PLACES = { path: 'params', query: 'query', header: 'headers' };

const HANDSHAKE = {
  Connection: 'Upgrade',
  Upgrade: 'websocket',
  'Sec-WebSocket-Version': '13',
  'Sec-WebSocket-Key': btoa('sixteen bytes...'),
};

export function draftOf(run, operation) {
  const { roll, memory, guides } = run;
  const draft = { operation, method: operation.method, params: {}, query: {}, headers: {} };
  for (const { name, schema, required, in: place } of operation.parameters) {
    // A cursor that should pass comes from a reply.
    if (name === 'cursor' || (!required && roll.chance(0.6))) continue;
    const kind = name === 'id' ? /(\w+)\/\{id\}/.exec(operation.path)[1] : name;
    const value = (roll.chance(0.9) && knownValue(run, kind)) || fitting(roll, schema);
    draft[PLACES[place]][name] = place === 'header' ? String(roll.below(1e9)).padEnd(36, 'k') : value;
  }
  if (operation.body) draft.body = fitting(roll, operation.body);
  if (operation.responses[101]) Object.assign(draft.headers, HANDSHAKE);

  const guide = (roll.chance(0.9) && guides[operation.operationId]?.()) || {};
  for (const part of ['params', 'query', 'body']) Object.assign(draft[part] ?? {}, guide[part]);
  const scheme = Object.keys(roll.pick(operation.security ?? [{}]))[0];
  if (scheme === 'operator') draft.as = { token: ADMIN_TOKEN };
  if (scheme === 'player') draft.as = guide.as ?? memory.any('player');
  if (scheme === 'editor') draft.as = guide.as ?? memory.any('edition');
  return { ...draft, raw: guide.raw };
}

function spoilCursor(roll, cursor) {
  const bytes = Buffer.from(cursor, 'base64url');
  if (/^\[".*]$/s.test(bytes.toString()))
    return Buffer.from(JSON.stringify(spoiled(roll, JSON.parse(bytes.toString())))).toString('base64url');
  // A ranking's cursor is encrypted, so it has no parts to spoil: a bit is flipped, or its end is cut off.
  const at = roll.below(bytes.length);
  bytes[at] ^= 1 << roll.below(8);
  return bytes.subarray(0, roll.pick([at, bytes.length])).toString('base64url');
}

function spoilBytes(roll, text) {
  const bytes = Buffer.from(text);
  const at = roll.below(bytes.length);
  return roll.pick([
    () => bytes.subarray(0, at),
    () => bytes.fill(roll.below(256), at, at + 1),
    () => Buffer.from(text, 'utf16le'),
    () => text + text,
    () => text.replace(/:[^,}]+/, `:${'['.repeat(5000)}${']'.repeat(5000)}`),
    () => text.replace(/\d+/, '1e999'),
  ])();
}

/** The same request with one thing wrong. */
export function spoil(roll, draft) {
  const { operation, body, query, headers } = draft;
  const inParameter = ({ name, schema, in: place }) => {
    const value = name === 'cursor' && query.cursor ? spoilCursor(roll, query.cursor) : odd(roll, schema);
    return { [PLACES[place]]: { ...draft[PLACES[place]], [name]: value } };
  };
  const withHeader = (name, values) => () => ({ headers: { ...headers, [name]: roll.pick(values) } });
  const inBody = () => ({ body: spoiled(roll, body, operation.body) });
  const inAnyParameter = () => inParameter(roll.pick(operation.parameters));
  const ways = [
    ...(body ? [...Array(8).fill(inBody), () => ({ raw: spoilBytes(roll, JSON.stringify(body)) })] : []),
    ...Array(operation.parameters.length > 0 ? 5 : 0).fill(inAnyParameter),
    ...Array(query.cursor ? 15 : 0).fill(() => inParameter({ name: 'cursor', in: 'query' })),
    () => ({
      tail: roll.pick([
        '/',
        '//',
        '%',
        '%zz',
        '%ff',
        '%c0%af',
        '/..',
        '.json',
        ';a',
        '?a=%',
        '?limit=1&limit=2',
        '?__proto__=1',
        '?=&&=',
      ]),
    }),
    () => ({ method: roll.pick(['GET', 'HEAD', 'OPTIONS', 'POST', 'PUT', 'PATCH', 'DELETE']) }),
    roll.pick([
      withHeader('Authorization', [
        '',
        'Bearer',
        'Bearer x',
        'Basic eDp5',
        `Bearer ${'é'.repeat(3000)}`,
        `Bearer ${ADMIN_TOKEN}`,
      ]),
      withHeader('Content-Type', [
        '',
        'text/plain',
        'multipart/form-data',
        'application/json; charset=utf-16',
        'a/b, c/d',
      ]),
      withHeader('CF-Connecting-IP', ['', ':', ':::::::::', 'x::y', '1.2.3']),
      withHeader('If-None-Match', ['"', 'W/', '"0", "1"']),
      withHeader('Upgrade', ['h2c', '']),
    ]),
  ];
  return { ...draft, ...roll.pick(ways)() };
}

const escaped = (value) => encodeURIComponent(asText(value));

export function toRequest({ operation, method, params, query, headers, as, body, raw, tail = '' }) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = given.map(([name, value]) => `${name}=${escaped(value)}`).join('&');
  const path = operation.path.replace(/\{(\w+)\}/g, (_, name) => escaped(params[name]));
  const bytes = /^P/.test(method) ? (raw ?? JSON.stringify(body)) : undefined;
  const all = {
    ...(bytes && { 'Content-Type': 'application/json' }),
    ...(as && { Authorization: `Bearer ${as.token}` }),
    ...headers,
  };
  const printable = (value) =>
    typeof value === 'string' && /^[ -~é]*$/.test(value) ? value : escaped(value);
  return {
    method,
    path: `${path}${tail}${search && `?${search}`}`,
    headers: Object.fromEntries(Object.entries(all).map(([name, value]) => [name, printable(value)])),
    body: bytes,
  };
}
