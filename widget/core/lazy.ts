import { html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { button } from './controls.ts';
import { define } from './define.ts';
import { Load } from './load.ts';
import { alertBox, statusBox } from './status.ts';
import { View } from './view.ts';
import type { LazyFile } from './widget.ts';

/** Shows its content once the file that defines it has arrived, and offers a retry if it fails to load or to render. */
class Lazy extends View {
  @property({ attribute: false }) file!: LazyFile;
  @property({ attribute: false }) content: unknown;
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
    if (this.content === nothing) return nothing;
    if (!this.hasCrashed) return this.isDefined ? this.content : statusBox(t, this.code);
    const retry = (): void => {
      this.hasCrashed = false;
    };
    return alertBox(t('failed'), '', button(t('retry'), retry));
  }
}

define('slideboard-lazy', Lazy);

/** With no content, it only fetches the file. */
export function lazy(file: LazyFile, content: unknown = nothing): TemplateResult {
  return html`<slideboard-lazy .file=${file} .content=${content}></slideboard-lazy>`;
}
