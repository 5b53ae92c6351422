import { button } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';

/** The picture that the `image` attribute names. Until it loads, and if it never does, the tiles are plain. */
export class Picture {
  private loading: HTMLImageElement | undefined;
  private source: string | undefined;
  private wish: boolean | undefined;

  constructor(private readonly host: SlideboardElement) {}

  /** As a CSS value, or empty. */
  get image(): string {
    const source = this.host.option('image');
    if (source !== this.source) {
      this.source = source;
      this.loading = source
        ? Object.assign(new Image(), { onload: this.host.refresh, src: source })
        : undefined;
    }
    const { loading } = this;
    return loading?.complete && loading.naturalWidth ? `url(${JSON.stringify(loading.src)})` : '';
  }

  get numbered(): boolean {
    return this.wish ?? this.host.flag('numbers');
  }

  renderToggle(): unknown {
    const toggle = (): void => {
      this.wish = !this.numbered;
      this.host.refresh();
    };
    return this.image && button(this.host.words()('numbers'), toggle, { pressed: this.numbered });
  }
}
