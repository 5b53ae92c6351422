/** What could not be written to `localStorage`. It then lasts as long as the page. */
const unsaved = new Map<string, string | null>();
const watchers = new Set<() => void>();

/** Calls `watcher` after any change, from this page or another tab, until `signal` aborts. */
export function watchStores(watcher: () => void, signal: AbortSignal): void {
  watchers.add(watcher);
  signal.addEventListener('abort', () => watchers.delete(watcher), { once: true });
  addEventListener('storage', watcher, { signal });
}

/**
 * The browser's storage, for one API. It may be blocked, full or corrupt, so it never throws, and a reader
 * checks what it gets. Keys and values outlive releases: add to them, but change nothing.
 */
export class Store {
  private readonly prefix: string;

  constructor(scope: string) {
    this.prefix = `slideboard:${scope}:`;
  }

  /** Whether all that was set will outlast the page. */
  get lasting(): boolean {
    return !unsaved.size;
  }

  /** The stored fields, each of which may be missing or of another type. */
  get<Fields>(key: string): Partial<Fields> {
    try {
      const name = this.prefix + key;
      return Object(JSON.parse((unsaved.has(name) ? unsaved.get(name) : localStorage.getItem(name)) ?? '{}'));
    } catch {
      return {};
    }
  }

  /** With no value, removes the key. */
  set(key: string, value?: object): void {
    const name = this.prefix + key;
    const text = value ? JSON.stringify(value) : null;
    try {
      if (text) localStorage.setItem(name, text);
      else localStorage.removeItem(name);
      unsaved.delete(name);
    } catch {
      unsaved.set(name, text);
    }
    for (const watcher of watchers) watcher();
  }

  /** The keys that begin with `start`, sorted. */
  keys(start: string): string[] {
    const names = new Set(unsaved.keys());
    try {
      for (const name of Object.keys(localStorage)) names.add(name);
    } catch {
      // Storage is blocked, so all there is is in memory.
    }
    return [...names]
      .filter((name) => name.startsWith(this.prefix + start) && unsaved.get(name) !== null)
      .map((name) => name.slice(this.prefix.length))
      .sort();
  }
}
