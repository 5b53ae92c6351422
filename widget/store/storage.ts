import type { ReactiveElement } from 'lit';
import { saveClock } from '../core/now.ts';

/** None if storage is blocked. */
function storedNames(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

function storedText(name: string): string | null {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

/** A text that waits to be written, or null for a removal, and the stored text that it would replace. */
type Unsaved = [text: string | null, replaces: string | null];

/**
 * The browser's storage for one API, or the part of it whose keys have a prefix. It may be blocked, full or
 * corrupt, so it never throws, and a reader checks what it gets. A change of format needs a migration.
 */
export class BrowserStorage {
  /** All of the API's storage. Only its own fields say what may be written, and what waits to be. */
  readonly root: BrowserStorage;
  /** The tags that have `storage="none"`. One that leaves the page stays here, as leaving is no consent. */
  private readonly forbiddingTags = new Set<ReactiveElement>();
  /** Called when this page's player has given way to one whom another tab stored first. */
  onPlayerReplaced?: () => void;
  /** Somebody has pressed Start or signed in, on this visit or an earlier one. */
  private hasBegun = false;
  /** What could not be written to `localStorage`, or may not be yet. It lasts as long as the page. */
  private readonly unsaved: Map<string, Unsaved>;

  constructor(
    private readonly prefix: string,
    private readonly onWrite: () => void,
    root?: BrowserStorage,
  ) {
    this.root = root ?? this;
    this.unsaved = root?.unsaved ?? new Map();
  }

  within(scope: string): BrowserStorage {
    return new BrowserStorage(this.prefix + scope, this.onWrite, this.root);
  }

  /** Until this is called, nothing is written to a browser that holds nothing of ours. */
  begin(): void {
    this.root.hasBegun = true;
    this.root.flush();
  }

  /**
   * Each tag tells the root whenever it renders, and a new one speaks for those of its kind that have left the
   * page. Once no tag forbids writing, what is in memory is saved.
   */
  setForbidden(tag: ReactiveElement, forbids: boolean): void {
    const wasForbidden = this.forbiddingTags.size > 0;
    if (!tag.hasUpdated) this.forgetRemovedTags(tag.localName);
    this.forbiddingTags[forbids ? 'add' : 'delete'](tag);
    if (wasForbidden) this.flush();
  }

  /** Of one kind, or all of them. After a Start, the page then stores as it would if it had been loaded anew. */
  forgetRemovedTags(kind?: string): void {
    const tags = this.root.forbiddingTags;
    for (const tag of tags)
      if (!tag.isConnected && tag.localName === (kind ?? tag.localName)) tags.delete(tag);
  }

  /** Whether all that was set will outlast the page. */
  get isLasting(): boolean {
    return this.unsaved.size === 0;
  }

  /** The stored fields, each of which may be missing or of another type. */
  get<Fields>(key: string): Partial<Fields> {
    try {
      const name = this.prefix + key;
      const [text] = this.unsaved.get(name) ?? [storedText(name)];
      return Object(JSON.parse(text ?? '{}'));
    } catch {
      return {};
    }
  }

  /** The clock is saved too, as what is stored may hold its instants. */
  set(key: string, value: object): void {
    this.hold(`${this.root.prefix}clock`, JSON.stringify(saveClock()));
    this.write(key, JSON.stringify(value));
  }

  remove(key: string): void {
    this.write(key, null);
  }

  /** The keys that begin with `start`, sorted. */
  keys(start: string): string[] {
    return [...new Set([...this.unsaved.keys(), ...storedNames()])]
      .filter((name) => name.startsWith(this.prefix + start) && this.unsaved.get(name)?.[0] !== null)
      .map((name) => name.slice(this.prefix.length))
      .sort();
  }

  private hold(name: string, text: string | null): void {
    const [, replaces = storedText(name)] = this.unsaved.get(name) ?? [];
    this.unsaved.set(name, [text, replaces]);
  }

  /** Whether another tab has stored something under this name since it began to wait here. */
  private isOutdated(name: string): boolean {
    const unsaved = this.unsaved.get(name);
    return !!unsaved && unsaved[1] !== storedText(name);
  }

  private write(key: string, text: string | null): void {
    this.hold(this.prefix + key, text);
    this.root.flush();
    this.onWrite();
  }

  private flush(): void {
    // Another tab may have begun meanwhile.
    this.hasBegun ||= storedNames().some((name) => name.startsWith(this.prefix));
    if (!this.hasBegun || this.forbiddingTags.size > 0) return;
    // The player who was stored first stands, and nothing of this page's own is mixed with theirs.
    if (this.isOutdated(`${this.prefix}player`)) {
      this.unsaved.clear();
      this.onPlayerReplaced?.();
    }
    for (const [name, [text]] of this.unsaved) {
      try {
        if (!this.isOutdated(name)) {
          if (text) localStorage.setItem(name, text);
          else localStorage.removeItem(name);
        }
        this.unsaved.delete(name);
      } catch {
        // Storage is blocked or full, so it stays in memory.
      }
    }
  }
}
