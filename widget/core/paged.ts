import { forms } from '../strings/en/forms.ts';
import { button } from './controls.ts';
import { Load, type LoadOptions } from './load.ts';
import { statusBox } from './status.ts';
import type { View } from './view.ts';

interface Page<Item> {
  items: Item[];
  next: string | null;
}

interface PagedOptions<Args, Item> extends Omit<LoadOptions<Args, never>, 'fetch'> {
  fetch(args: Args, cursor: string | undefined): Promise<Page<Item>>;
}

/** A list that grows by a page at a press of "Show more". New arguments or a new revision start it from the top. */
export class Paged<const Args extends readonly unknown[], Item> {
  private readonly load: Load<Args, Page<Item>>;
  private wantsMore = false;

  constructor(
    private readonly host: View,
    options: PagedOptions<Args, Item>,
  ) {
    this.load = new Load(host, {
      ...options,
      fetch: async (args): Promise<Page<Item>> => {
        const before = this.wantsMore ? this.load.value : undefined;
        const { items, next } = await options.fetch(args, before?.next ?? undefined);
        this.wantsMore = false;
        return { items: [...(before?.items ?? []), ...items], next };
      },
    });
  }

  /** Reads it again from the top. */
  reload(): void {
    this.wantsMore = false;
    this.load.reload();
  }

  render(renderItems: (items: Item[]) => unknown): unknown[] {
    const { load } = this;
    const t = this.host.words(forms);
    const showMore = (): void => {
      this.wantsMore = true;
      load.reload();
    };
    const more = load.value?.next ? button(t('more'), showMore, { disabled: load.isPending }) : '';
    return [
      load.value && renderItems(load.value.items),
      load.value && !load.error ? more : statusBox(t, load),
    ];
  }
}
