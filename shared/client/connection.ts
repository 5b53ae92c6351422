import type { Problem } from '../contract/problem.ts';
import { ApiError } from './error.ts';

/**
 * Where the API is, and who calls it.
 *
 * @example
 * const connection: Connection = { api: 'http://localhost:8787', timeoutMs: 5000 };
 */
export interface Connection {
  /** The Worker's address, such as `https://slideboard.example.com`. */
  api: string;
  /** A player's token, for the calls that need one. */
  token?: string | undefined;
  /** How long to wait for an answer. 15 s by default. */
  timeoutMs?: number;
}

export interface Call {
  query?: object;
  /** It is sent as JSON, unless it is a file. */
  body?: object | undefined;
  /** Sends the token. Public reads go without, which spares a browser the preflight request. */
  signed?: boolean;
  headers?: Record<string, string>;
  /** What comes before the route. `/api/v1` by default. */
  base?: string;
  /** Reads a successful reply that is not JSON. It throws if the reply is not what it should be. */
  read?: (response: Response) => Promise<unknown>;
}

/** Fills a path, with each value escaped. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/** Sends one request to a route of the API. Whatever goes wrong is thrown as an ApiError. */
export async function request<Reply>(
  { api, token, timeoutMs = 15_000 }: Connection,
  method: string,
  route: string,
  { query = {}, body, signed, headers = {}, base = '/api/v1', read }: Call = {},
): Promise<Reply> {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    [value ?? []].flat().map((one) => [name, one]),
  );
  const search = String(new URLSearchParams(pairs));
  if (signed && token) headers.Authorization = `Bearer ${token}`;
  const isFile = body instanceof Blob;
  if (body && !isFile) headers['Content-Type'] = 'application/json';

  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  let response: Response | undefined;
  let problem: Partial<Problem> | undefined;
  try {
    response = await fetch(`${api.replace(/(\/api\/v1)?\/*$/, '')}${base}${route}${search && `?${search}`}`, {
      method,
      headers,
      body: isFile ? body : body && JSON.stringify(body),
      signal: timeout.signal,
    });
    if (response.ok && read) return (await read(response)) as Reply;
    const reply: unknown = response.status === 204 ? undefined : await response.json();
    if (response.ok) return reply as Reply;
    problem = reply as Partial<Problem>;
  } catch {
    // No answer, or one that is not the API's, such as a proxy's error page: both are reported below.
  } finally {
    clearTimeout(timer);
  }
  const retryAfter = Number(response?.headers.get('Retry-After')) || undefined;
  if (response && problem?.code) {
    throw new ApiError(
      { detail: problem.code, ...problem, code: problem.code, status: response.status },
      retryAfter,
    );
  }
  const detail = response
    ? `${api} answered with HTTP ${response.status}, but not as the Slideboard API does.`
    : `${api} did not answer.`;
  // A proxy's error page passes. Any other page means that the address is another server's.
  const reason = response && (response.ok || response.status === 404) ? 'wrong_address' : undefined;
  throw new ApiError({ status: 0, code: 'network', reason, detail }, retryAfter);
}
