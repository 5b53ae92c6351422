import type { ReactiveController, ReactiveElement } from 'lit';
import { Listener } from '../core/listener.ts';

type Scheme = 'light' | 'dark';

/** Of a computed colour, in any notation. A colour that mostly lets through what is behind it has none. */
function schemeOf(color: string): Scheme | undefined {
  const [first = 0, green = 0, blue = 0, alpha = 1] = color.match(/\b[\d.]+/g)?.map(Number) ?? [];
  const lightness = /^(rgb|color)/.test(color) ? 0.3 * first + 0.6 * green + 0.1 * blue : first;
  const half = color[0] === 'r' ? 128 : color[0] === 'l' ? 50 : 0.5;
  return alpha < 0.5 ? undefined : lightness < half ? 'dark' : 'light';
}

/** Whether the page behind a tag is light or dark. It looks again when the page may have switched. */
export class PageScheme implements ReactiveController {
  /** Undefined on the bare canvas, whose scheme the tag inherits. */
  value: Scheme | undefined;
  private readonly observer = new MutationObserver(() => this.look());

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
    const look = (): void => this.look();
    new Listener(host, matchMedia('(prefers-color-scheme:dark)'), 'change', look);
    for (const type of ['load', 'transitionend']) new Listener(host, window, type, look);
  }

  hostConnected(): void {
    this.look();
  }

  hostDisconnected(): void {
    this.observer.disconnect();
  }

  private look(): void {
    let found: Scheme | undefined;
    let node: Element | undefined = this.host;
    while (node) {
      const { backgroundColor, backgroundImage, color } = getComputedStyle(node);
      // On a picture or a gradient, the page's text shows what it is.
      found ??=
        schemeOf(backgroundColor) ??
        (backgroundImage === 'none' ? undefined : schemeOf(color) === 'dark' ? 'light' : 'dark');
      this.observer.observe(node, { attributes: true });
      node = node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;
    }
    if (found !== this.value) this.host.requestUpdate();
    this.value = found;
  }
}
