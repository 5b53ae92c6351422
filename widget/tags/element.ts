import { type CSSResult, html, LitElement, nothing, render, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import base from '../core/base.css';
import { Language, readOwnWords, translationFor, type Words } from '../core/language.ts';
import { lazy } from '../core/lazy.ts';
import { Load } from '../core/load.ts';
import { NEEDS_API, statusBox } from '../core/status.ts';
import { provide, viewsUpdated } from '../core/view.ts';
import type { EditionChoice, LazyFile, SiteOptions, TagEdition, WidgetRoot } from '../core/widget.ts';
import type { openEdition } from '../edition/index.ts';
import { Store } from '../store/store.ts';
import type { edition as editionWords } from '../strings/en/edition.ts';
import type { LiveTranslation } from '../strings/translation.ts';
import { readApi, readChoice, readText } from './attributes.ts';
import { defaultApi, importFile } from './files.ts';
import { PageScheme } from './page-scheme.ts';
import { shield } from './shield.ts';

/**
 * What every public tag has. A tag declares its attributes, reads them, and hands them to a view.
 *
 * @csspart frame - The box around everything.
 * @csspart header - The title and the buttons beside it.
 * @csspart button - Every button but a tile.
 * @cssproperty [--slideboard-width=420px] - The greatest width.
 * @cssproperty [--slideboard-radius=14px] - The corners.
 * @cssproperty --slideboard-font - The font family of text.
 * @cssproperty --slideboard-heading-font - The font family of headings.
 * @cssproperty --slideboard-background - The frame's background.
 * @cssproperty --slideboard-text - The frame's text.
 * @cssproperty --slideboard-accent - The main button and the chosen tab.
 * @cssproperty --slideboard-accent-text - Text on the accent. By default black or white, whichever is clearer.
 * @cssproperty --slideboard-focus - The focus ring.
 */
export abstract class SlideboardElement extends LitElement {
  /** The API's address. By default, the origin of the script. */
  @property() api?: string;
  /** `auto`, the default, follows the nearest background behind the element. Name one over a video. */
  @property({ reflect: true }) theme?: 'auto' | 'light' | 'dark';
  /** The site's own wording by key, as an object or as JSON. */
  @property() strings?: Record<string, string> | string;
  /** With `none`, nothing is written to the browser. Taking it off saves what is in memory. */
  @property() storage?: 'none';
  /** `en`, `es`, `fr`, `de`, `pt`, `ja`, `zh` or `ar`, with any region. By default, the nearest `lang` above it, or English. */
  @property({ attribute: 'lang' }) protected langAttribute?: string;
  @state() private announcement = '';

  /** Whether there are translations of what it says. */
  protected readonly isTranslated: boolean = true;
  /** Which texts the tag takes from `strings/CODE-live.ts`. */
  protected readonly liveWords?: keyof LiveTranslation;
  protected store: Store | undefined;
  protected openedEdition: TagEdition | undefined;
  private unsubscribe: (() => void) | undefined;
  private readonly pageScheme = new PageScheme(this);
  private readonly adoptedStyles = new Set<string>();
  private readonly editionCode = new Load(this, {
    args: () => this.store && this.editionChoice && [],
    fetch: (_, isRetry) =>
      this.importFile('edition', isRetry) as Promise<{ openEdition: typeof openEdition }>,
  });
  private readonly translation = new Load(this, {
    args: () => {
      const nearest = (this.closest('[lang]') ?? document.documentElement).getAttribute('lang');
      const lang = (this.lang || this.openedEdition?.lang || nearest) ?? '';
      const code = this.isTranslated && this.store ? translationFor(lang) : undefined;
      return code ? [code] : undefined;
    },
    fetch: async ([code], isRetry) => {
      const { liveWords } = this;
      const [file, live] = await Promise.all([
        this.importFile(code, isRetry) as Promise<{ default: Words }>,
        liveWords && (this.importFile(`${code}-live`, isRetry) as Promise<{ default: LiveTranslation }>),
      ]);
      return { code, words: { ...file.default, ...(liveWords && live?.default[liveWords]) } };
    },
  });

  /** @internal */
  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  /** @internal */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.subscribeTo(undefined);
  }

  /**
   * The browser drops the style sheets of an element that is moved into another document.
   * @internal
   */
  adoptedCallback(): void {
    const styles = [...this.adoptedStyles].map((cssText) => ({ cssText }));
    this.adoptedStyles.clear();
    this.adoptStyles(styles);
  }

  protected override createRenderRoot(): ShadowRoot {
    const root = this.attachShadow({ mode: 'open' });
    this.adoptStyles([base]);
    shield(root);
    return root;
  }

  protected get siteOptions(): SiteOptions {
    return {};
  }

  protected get editionChoice(): EditionChoice | undefined {
    return undefined;
  }

  protected abstract renderView(): unknown;

  /** `height` is that of what the view first shows. It is kept free, so that nothing shifts when the view arrives. */
  protected renderLazily(file: LazyFile, height: string, view: TemplateResult): TemplateResult {
    return html`<div class="contents" .style=${`min-height:${height}`}>${lazy(file, view)}</div>`;
  }

  protected override shouldUpdate(): boolean {
    return this.isConnected;
  }

  protected override willUpdate(): void {
    const api = readText(this.api) || defaultApi();
    const main = api ? Store.for(readApi(api)) : undefined;
    // This comes first, as opening an edition may write.
    main?.storage.setForbidden(this, !!readChoice(this.storage, ['none']));
    const choice = this.editionChoice;
    const edition = main && choice && this.editionCode.value?.openEdition(this, main, choice);
    const store = edition?.store ?? main;
    this.openedEdition = edition;
    if (store !== this.store || !this.unsubscribe) this.subscribeTo(store);
    if (this.hasUpdated && store !== this.store) {
      // The views go before the new store is provided, so what they still have under way keeps to their own.
      render(nothing, this.renderRoot);
      this.announcement = '';
    }
    this.store = store;
    if (!store) return;
    this.adoptStyles(edition?.styles ?? []);
    const own = readOwnWords(this.strings);
    const { code = 'en', words } = this.translation.value ?? {};
    provide(this.renderRoot, {
      ...this.siteOptions,
      store,
      edition,
      language: edition?.speak(code, own, words) ?? new Language(code, own, words),
      announce: (text) => this.announce(text),
      focusOn: (selector, options) => this.focusOn(selector, options?.scroll),
      adoptStyles: (styles) => this.adoptStyles(styles),
      importFile: (file, isRetry) => this.importFile(file, isRetry),
    });
  }

  protected override render(): TemplateResult {
    const { store, translation } = this;
    if (!store) {
      return html`<p role="alert" lang="en">${NEEDS_API}</p>`;
    }
    const lang = translation.value?.code ?? 'en';
    // If the translation is slow or never comes, English stands in.
    const awaitsWords = translation.isPending && !translation.isSlow && !translation.value;
    const { edition, language } = (this.renderRoot as WidgetRoot).widget;
    const t = language.translator<typeof editionWords>();
    const standIn = edition ? edition.renderFault(t) : this.editionChoice && statusBox(t, this.editionCode);
    return html`<div class="least"></div><div class="fit"><div class="frame ${this.pageScheme.value} ${awaitsWords ? 'pending' : ''}" part="frame" lang=${lang} dir=${lang === 'ar' ? 'rtl' : 'ltr'} .style=${edition?.style ?? ''}>
      ${standIn ?? this.renderView()}
      <div class="unseen" aria-live="polite">${this.announcement}</div>
    </div></div>`;
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    const isSettled = await super.getUpdateComplete();
    await viewsUpdated(this.renderRoot);
    return isSettled;
  }

  private subscribeTo(store: Store | undefined): void {
    this.unsubscribe?.();
    this.unsubscribe = store?.subscribe(() => this.requestUpdate());
  }

  private announce(text: string): void {
    // The same words twice would not be read again.
    this.announcement = text === this.announcement ? `${text}\u00a0` : text;
  }

  private async focusOn(selector: string, scroll: boolean = false): Promise<void> {
    await this.updateComplete;
    const target = this.renderRoot.querySelector<HTMLElement>(selector);
    target?.focus({ preventScroll: true });
    if (scroll) target?.scrollIntoView({ block: 'nearest' });
  }

  /** By their text, as each lazy file has its own copy of a style sheet. A sheet belongs to one document. */
  protected adoptStyles(styles: Pick<CSSResult, 'cssText'>[]): void {
    const { defaultView } = this.ownerDocument;
    for (const { cssText } of styles) {
      if (defaultView && !this.adoptedStyles.has(cssText)) {
        const sheet = new defaultView.CSSStyleSheet();
        sheet.replaceSync(cssText);
        this.shadowRoot?.adoptedStyleSheets.push(sheet);
      }
      this.adoptedStyles.add(cssText);
    }
  }

  protected importFile(file: string, isRetry: boolean): Promise<unknown> {
    return importFile(file, this.store?.api ?? '', isRetry);
  }
}
