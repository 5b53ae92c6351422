import { forms } from '../strings/en/forms.ts';
import { button } from './controls.ts';
import type { LoadOptions } from './load.ts';
import { Pages } from './pages.ts';
import { statusBox } from './status.ts';
import type { View } from './view.ts';

interface Page<Item> {
  items: Item[];
  next: string | null;
}

interface PagedOptions<Args, Item> extends Omit<LoadOptions<Args, never>, 'fetch'> {
  fetch(args: Args, cursor: string | undefined): Promise<Page<Item>>;
}

/** A view's list, which grows by a page at a press of "Show more". */
export class Paged<const Args extends readonly unknown[], Item> extends Pages<Args, Page<Item>> {
  constructor(
    private readonly view: View,
    options: PagedOptions<Args, Item>,
  ) {
    super(view, { ...options, fetch: (args, before) => options.fetch(args, before?.next ?? undefined) });
  }

  render(renderItems: (items: Item[]) => unknown): unknown[] {
    const t = this.view.words(forms);
    const more = this.hasMore ? button(t('more'), () => this.showMore(), { disabled: this.isPending }) : '';
    return [
      this.value && renderItems(this.value.flatMap(({ items }) => items)),
      this.value && !this.error ? more : statusBox(t, this),
    ];
  }
}
