// The script that a page embeds. It runs as a classic script too, and so cannot use `import.meta`.
import { defineElements } from './elements.ts';
import { setScriptUrl } from './tags/files.ts';

/** A module has no `currentScript`, but every browser names the running file in a stack trace. */
const url =
  (document.currentScript as HTMLScriptElement | null)?.src ||
  /https?:\/\/.+?(?=:\d+:\d+)/.exec(new Error().stack ?? '')?.[0];

setScriptUrl(new URL(url ?? '/', location.href));
defineElements();
