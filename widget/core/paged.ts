import type { TemplateResult } from 'lit';
import { forms } from '../strings/en/forms.ts';
import { button } from './controls.ts';
import type { SlideboardElement } from './element.ts';
import { Remote } from './remote.ts';

interface Part<Item> {
  items: Item[];
  next: string | null;
}

/** A list that grows by a page at a press of "Show more". */
export class Paged<Item> {
  private key = '';
  private read: Part<Item> | undefined;
  private cursor: string | undefined;
  private readonly remote: Remote<Part<Item>>;

  constructor(private readonly host: SlideboardElement) {
    this.remote = new Remote(host);
  }

  /** Starts again from the top when `key` is new. */
  render(
    key: string,
    fetch: (cursor?: string) => Promise<Part<Item>>,
    draw: (items: Item[]) => unknown,
  ): unknown[] {
    if (key !== this.key) [this.key, this.read, this.cursor] = [key, undefined, undefined];
    const { cursor } = this;
    const page = this.remote.get(key + cursor, () => fetch(cursor));
    const items = [...(this.read?.items ?? []), ...(page?.items ?? [])];
    return [
      page || this.read ? draw(items) : '',
      page ? this.renderMore({ items, next: page.next }) : this.remote.renderBox(),
    ];
  }

  private renderMore(read: Part<Item>): TemplateResult | '' {
    const more = (): void => {
      this.read = read;
      this.cursor = read.next ?? undefined;
      this.host.refresh();
    };
    return read.next ? button(this.host.words(forms)('more'), more) : '';
  }
}
