import type { SlideboardElement } from './element.ts';
import { Remote } from './remote.ts';

/** A file of `widget/lazy`: it exports one view, which draws into the element that it is given. */
export type Part<View> = { default: new (host: SlideboardElement) => View };

/** A view whose code is fetched when it is first needed. */
export class Lazy<View> {
  private readonly remote: Remote<View>;

  constructor(
    private readonly host: SlideboardElement,
    private readonly name: string,
    private readonly load: () => Promise<Part<View>>,
  ) {
    this.remote = new Remote(host);
  }

  /** The view, or undefined until it has arrived. */
  get view(): View | undefined {
    return this.remote.get(this.name, async (attempt) => {
      const part: Part<View> = await (attempt ? import(this.host.fileUrl(this.name, attempt)) : this.load());
      return new part.default(this.host);
    });
  }

  render(draw: (view: View) => unknown): unknown {
    const { view } = this;
    const { remote } = this;
    try {
      if (view) return draw(view);
    } catch (error) {
      // An answer of the wrong shape must not throw into the host page. Retry makes the view afresh.
      console.error('Slideboard:', error);
      remote.value = undefined;
      remote.error = { status: 500 };
    }
    return remote.renderBox();
  }
}
