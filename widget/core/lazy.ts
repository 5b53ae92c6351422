import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { button } from './controls.ts';
import { define } from './define.ts';
import { Load } from './load.ts';
import { alertBox, statusBox, statusLines } from './status.ts';
import { View } from './view.ts';
import type { LazyFile } from './widget.ts';

/** Shows its content once the file that defines it has arrived, and offers a retry if it fails to load or to render. */
class Lazy extends View {
  @property({ attribute: false }) file!: LazyFile;
  @property({ attribute: false }) content: unknown;
  /** Stands in if the file is slow or never comes. An empty one also hides the wait. */
  @property({ attribute: false }) fallback: unknown;
  @state() private hasCrashed = false;

  private readonly code = new Load(this, {
    args: () => (this.isDefined ? undefined : [this.file]),
    fetch: ([file], isRetry) => this.widget.importFile(file, isRetry),
    revision: () => this.store.revision,
  });

  constructor() {
    super();
    this.addEventListener('view-error', (event) => {
      event.stopPropagation();
      this.hasCrashed = true;
    });
  }

  private get isDefined(): boolean {
    return !!customElements.get(`slideboard-${this.file}-view`);
  }

  protected override render(): unknown {
    const t = this.words();
    const { code, fallback } = this;
    if (this.isDefined && !this.hasCrashed) return this.content;
    if (fallback !== undefined)
      return fallback && code.isPending && !code.isSlow && !code.error ? statusLines(t, code) : fallback;
    if (!this.hasCrashed) return statusBox(t, code);
    const retry = (): void => {
      this.hasCrashed = false;
    };
    return alertBox(t('failed'), '', button(t('retry'), retry));
  }
}

define('slideboard-lazy', Lazy);

export function lazy(file: LazyFile, content: unknown, fallback?: unknown): TemplateResult {
  return html`<slideboard-lazy .file=${file} .content=${content} .fallback=${fallback}></slideboard-lazy>`;
}
