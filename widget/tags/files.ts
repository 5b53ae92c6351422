// Where the widget's script came from, and so where its API and its other files are.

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

/**
 * A site's own bundle holds the lazy files too. A copy of the script, such as a cache plugin makes, has none
 * beside it, so they come from the API. A retry has an address of its own, as a browser remembers a failure.
 */
export function importFile(name: string, api: string, isRetry: boolean): Promise<unknown> {
  const load = bundledFiles[name];
  if (load && !isRetry) return load();
  const isOriginal = scriptUrl?.pathname === '/widget.js' && scriptUrl.origin !== location.origin;
  const url = `${isOriginal ? defaultApi() : api}/widget/${name}.js${isRetry ? `?retry=${Date.now()}` : ''}`;
  return import(/* webpackIgnore: true */ /* @vite-ignore */ url);
}
