import type { CSSResult } from 'lit';
import type { Store } from '../store/store.ts';
import type { Language } from './language.ts';

/** The site's picture, once it has loaded. */
export interface Picture {
  url: string;
  showsNumbers: boolean;
  /** The whole picture is shown over the board. */
  showsGoal: boolean;
  toggleNumbers(): void;
  toggleGoal(): void;
}

/** A file of the widget that is fetched on demand. `load` imports it from a site's own bundle. */
export interface WidgetFile {
  name: string;
  load?(): Promise<unknown>;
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
  importFile(file: WidgetFile, isRetry: boolean): Promise<unknown>;
}

/** A tag's shadow root, which is also the root of every view inside it. */
export type WidgetRoot = ShadowRoot & { widget: Widget };
