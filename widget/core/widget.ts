import { createContext } from '@lit/context';
import type { CSSResult } from 'lit';
import type { Store } from '../store/store.ts';
import type { Language } from './language.ts';

/** The site's picture, once it has loaded. */
export interface Picture {
  url: string;
  showsNumbers: boolean;
  toggleNumbers(): void;
}

/** What a site has set on a tag, where views at any depth need it. */
export interface SiteOptions {
  picture?: Picture | undefined;
  league?: string | undefined;
  /** Other sites may frame this page and trick a click, so it must offer nothing dangerous. */
  restricted?: boolean;
  /** The page that invitations lead to. Empty for this page, and undefined for the Worker's own. */
  invitePage?: string | undefined;
  shareUrl?: string | undefined;
}

/** What a public tag provides to the views inside it. It is made anew whenever anything in it may have changed. */
export interface Widget extends SiteOptions {
  store: Store;
  language: Language;
  /** Has screen readers say this. */
  announce(text: string): void;
  /** Moves the focus once everything is rendered. */
  focusOn(selector: string, options?: { scroll: boolean }): void;
  adoptStyles(styles: CSSResult[]): void;
  /** Imports a file of the widget by its address. A retry has an address of its own, as a browser remembers a failure. */
  importFile(name: string, isRetry: boolean): Promise<unknown>;
}

export const widgetContext = createContext<Widget>('slideboard-widget');
