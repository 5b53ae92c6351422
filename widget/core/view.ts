import { type CSSResult, LitElement } from 'lit';
import { state } from 'lit/decorators.js';
import type { Store } from '../store/store.ts';
import type { PublicEvents } from '../tags/types.ts';
import type { Translate, Words } from './language.ts';
import type { Widget, WidgetRoot } from './widget.ts';

function viewsIn(root: ParentNode): View[] {
  return [...root.querySelectorAll<View>('[data-view]')];
}

/** Resolves once the views inside `root` have rendered. */
export function viewsUpdated(root: ParentNode): Promise<unknown> {
  return Promise.all(viewsIn(root).map((view) => view.updateComplete));
}

/** Hands a tag's state to the views inside it, and to those that come later. */
export function provide(root: ParentNode, widget: Widget): void {
  for (const receiver of [root as WidgetRoot, ...viewsIn(root)]) receiver.widget = widget;
}

/**
 * An element inside a public tag. It has no shadow root and no box of its own, so the tag's styles and its
 * `::part()` names reach all that it renders. It renders again whenever the store changes.
 */
export abstract class View extends LitElement {
  @state() widget!: Widget;

  get store(): Store {
    return this.widget.store;
  }

  /** Translates the given strings and the common ones. */
  words<English extends Words = Record<never, never>>(english?: English): Translate<English> {
    return this.widget.language.translator(english);
  }

  override connectedCallback(): void {
    this.widget = (this.getRootNode() as WidgetRoot).widget;
    super.connectedCallback();
    this.toggleAttribute('data-view', true);
    this.widget.adoptStyles((this.constructor as typeof View).elementStyles as CSSResult[]);
  }

  /** Fires one of the public events, which the page hears from the tag. */
  emit<Name extends keyof PublicEvents>(name: Name, detail: PublicEvents[Name]): void {
    if (name === 'slideboard-start') {
      this.store.storage.forgetRemovedTags();
      this.store.storage.begin();
    }
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  /** Fires an event for the view that rendered this one. */
  protected notify(name: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  /** Off the page, a view starts no request and no timer. */
  protected override shouldUpdate(): boolean {
    return this.isConnected;
  }

  /** An answer of the wrong shape must not throw into the host page. `<slideboard-lazy>` hears of it instead. */
  protected override performUpdate(): void {
    try {
      super.performUpdate();
    } catch (error) {
      console.error('Slideboard:', error);
      this.dispatchEvent(new CustomEvent('view-error', { bubbles: true }));
    }
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    const isSettled = await super.getUpdateComplete();
    await viewsUpdated(this);
    return isSettled;
  }
}
