// Where the widget's script came from, and so where its API and its other files are.
import { ApiError } from '../../shared/client/error.ts';

/** Undefined in a site's own bundle. */
let scriptUrl: URL | undefined;

/** In a site's own bundle, how to import each lazy file from it. */
export const bundledFiles: Record<string, () => Promise<unknown>> = {};

export function setScriptUrl(url: URL): void {
  scriptUrl = url;
}

/** The API of a tag that has no `api`. */
export function defaultApi(): string | undefined {
  return scriptUrl?.origin;
}

/** By a file's name, the query that its address has had since a load failed. A browser remembers a failed address. */
const retryQueries: Record<string, string> = {};

/**
 * A site's own bundle holds the lazy files too. A copy of the script, such as a cache plugin makes, has none
 * beside it, so they come from the API. `isRetry` gives up on an attempt that is still under way.
 */
export function importFile(name: string, api: string, isRetry: boolean): Promise<unknown> {
  const useNewAddress = (): void => {
    retryQueries[name] = `?retry=${Date.now()}`;
  };
  if (isRetry) useNewAddress();
  const query = retryQueries[name] ?? '';
  const isOriginal = scriptUrl?.pathname === '/widget.js' && scriptUrl.origin !== location.origin;
  const url = `${isOriginal ? defaultApi() : api}/widget/${name}.js${query}`;
  const file = (!query && bundledFiles[name]?.()) || import(/* webpackIgnore: true */ /* @vite-ignore */ url);
  return file.catch(() => {
    useNewAddress();
    const isCopy = api === defaultApi() && scriptUrl?.pathname !== '/widget.js';
    throw new ApiError({
      status: 0,
      code: 'part_missing',
      reason: isCopy ? 'wrong_address' : undefined,
      detail: url,
    });
  });
}
