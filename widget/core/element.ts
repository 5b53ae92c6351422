import {
  type CSSResultGroup,
  html,
  LitElement,
  type PropertyDeclarations,
  type TemplateResult,
  unsafeCSS,
} from 'lit';
import type { common } from '../strings/en/common.ts';
import base from './base.css';
import { Server } from './server.ts';
import { Speech } from './speech.ts';
import { watchStores } from './store.ts';

/** Fills in a string. `{name}` in it stands for `values.name`. */
export type Translate<English> = (key: keyof English, values?: Record<string, string | number>) => string;

/** As `tags.d.ts` declares them, so that an element can send only what the typings promise. */
type Events = GlobalEventHandlersEventMap;
type EventName = {
  [Key in keyof Events]: Key extends `slideboard-${infer Name}` ? Name : never;
}[keyof Events];

/** Where the script came from, which is the API unless `api` says otherwise. */
let home = '';

export function setHome(origin: string): void {
  home ||= origin;
}

export function define(name: string, element: CustomElementConstructor): void {
  // The script may be on a page twice.
  if (!customElements.get(name)) customElements.define(name, element);
}

/** Declares attributes, each with a property of the same name. `option` reads them. */
export function attributes(names: string): PropertyDeclarations {
  return Object.fromEntries(names.split(' ').map((name) => [name, {}]));
}

/** What every Slideboard element has: its API, its words, its frame, and a voice for screen readers. */
export abstract class SlideboardElement extends LitElement {
  static override properties: PropertyDeclarations = {
    ...attributes('api strings'),
    language: { attribute: 'lang' },
    announcement: { state: true },
  };
  static override styles: CSSResultGroup = unsafeCSS(base);

  /** The site's own wording, as an object or as JSON. */
  declare strings: unknown;
  declare private announcement: string;
  private readonly adopted = new Set<string>();
  private readonly speech = new Speech(this);
  private life: AbortController | undefined;

  get server(): Server {
    const api = this.option('api') || home;
    try {
      // "example.com" is a host, not a path on this site.
      return Server.at(
        new URL(/^[\w-]+[.:]\w/.test(api) ? `//${api}` : api, document.baseURI).href.replace(/\/+$/, ''),
      );
    } catch {
      return Server.at(api);
    }
  }

  /** The language that the element speaks. */
  get locale(): string {
    return this.speech.locale;
  }

  /** Aborts when the element leaves the page. Listeners and timers hang on it, so that none is left behind. */
  get signal(): AbortSignal {
    return this.life?.signal ?? AbortSignal.abort();
  }

  readonly refresh = (): void => this.requestUpdate();

  /** The given strings and the common ones, in the element's language. */
  words<English extends object = object>(english?: English): Translate<English & typeof common> {
    return (key, values) =>
      this.speech
        .say(key as string, english)
        .replace(/{(\w+)}/g, (slot, name: string) => this.speech.spell(values?.[name] ?? slot));
  }

  /** An attribute as trimmed text, or undefined if it is not set. Frameworks also pass numbers and booleans. */
  option(name: string): string | undefined {
    const value: unknown = Reflect.get(this, name);
    return value == null || value === false || value === 'false' ? undefined : String(value).trim();
  }

  /** The attribute, if it is one of `words` in any letter case. */
  choice<Word extends string>(name: string, words: readonly Word[]): Word | undefined {
    return words.find((word) => word === this.option(name)?.toLowerCase());
  }

  /** Whether a boolean attribute is set. */
  flag(name: string): boolean {
    return this.option(name) !== undefined;
  }

  /** The address of one of the widget's files. A browser remembers that an import failed, so each retry has its own. */
  fileUrl(name: string, attempt: number): string {
    return `${home || this.server.api}/widget/${name}.js${attempt ? `?retry=${Date.now()}` : ''}`;
  }

  /** Runs `task` later, unless the element has left the page by then. Gives a way to cancel it. */
  later(ms: number, task: () => void): () => void {
    const { signal } = this;
    const cancel = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', cancel);
    };
    const timer = setTimeout(() => {
      cancel();
      task();
    }, ms);
    if (signal.aborted) cancel();
    else signal.addEventListener('abort', cancel);
    return cancel;
  }

  announce(text: string): void {
    // The same words twice would not be read again.
    this.announcement = text === this.announcement ? `${text}\u00a0` : text;
  }

  emit<Name extends EventName>(name: Name, detail: Events[`slideboard-${Name}`]['detail']): void {
    this.dispatchEvent(new CustomEvent(`slideboard-${name}`, { detail, bubbles: true, composed: true }));
  }

  /** Moves the focus once the next render is done. */
  async focusOn(selector: string, preventScroll: boolean = true): Promise<void> {
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>(selector)?.focus({ preventScroll });
  }

  /** Adds the styles of a part that was loaded on demand. */
  adopt(css: string): void {
    const sheet = !this.adopted.has(css) && unsafeCSS(css).styleSheet;
    if (!sheet || !this.shadowRoot) return;
    this.adopted.add(css);
    this.shadowRoot.adoptedStyleSheets = [...this.shadowRoot.adoptedStyleSheets, sheet];
  }

  override connectedCallback(): void {
    this.life = new AbortController();
    watchStores(this.refresh, this.life.signal);
    super.connectedCallback();
    this.refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.life?.abort();
  }

  /** Whether there are translations of what it says. */
  readonly translated: boolean = true;

  protected abstract renderContent(): unknown;

  protected override render(): TemplateResult {
    const pending = this.speech.update();
    return html`<div class="frame ${pending ? 'pending' : ''}" part="frame" lang=${this.locale} dir=${this.locale === 'ar' ? 'rtl' : 'ltr'}>
      ${this.renderContent()}
      <div class="unseen" aria-live="polite">${this.announcement}</div>
    </div>`;
  }
}
