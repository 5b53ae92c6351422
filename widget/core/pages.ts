import type { ReactiveControllerHost } from 'lit';
import { Load, type LoadOptions } from './load.ts';

interface PagesOptions<Args, Page> extends Omit<LoadOptions<Args, never>, 'fetch'> {
  /** The page after `before`, or the first. */
  fetch(args: Args, before: Page | undefined): Promise<Page>;
}

/** The pages of a list that have been asked for. A reload fetches as many as there were, so the list keeps its length. */
export class Pages<const Args extends readonly unknown[], Page extends { next: unknown }> extends Load<
  Args,
  Page[]
> {
  private wantsMore = false;

  constructor(host: ReactiveControllerHost, options: PagesOptions<Args, Page>) {
    super(host, {
      ...options,
      fetch: async (args, isRetry) => {
        const shown = this.value ?? [];
        const count = shown.length && shown.length + Number(this.wantsMore);
        // After a failed or overtaken attempt, the pages on screen may be out of date.
        const pages = this.wantsMore && !isRetry ? [...shown] : [];
        do pages.push(await options.fetch(args, pages.at(-1)));
        while (pages.length < count && pages.at(-1)?.next);
        this.wantsMore = false;
        return pages;
      },
    });
  }

  get hasMore(): boolean {
    return !!this.value?.at(-1)?.next;
  }

  showMore(): void {
    this.wantsMore = true;
    this.reload();
  }
}
