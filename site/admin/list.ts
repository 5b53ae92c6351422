import { html, type TemplateResult } from 'lit';
import { Load } from '../../widget/core/load.ts';
import { renderStatus } from './controls.ts';
import type { Session } from './session.ts';

interface ListOptions<Args, Page> {
  /** What to list, or undefined for nothing. */
  args(): Args | undefined;
  /** The page after `before`, or the first. */
  fetch(args: Args, before: Page | undefined): Promise<Page>;
  /** For a list that is too costly to load again after every change. Its owner amends it instead. */
  ignoresChanges?: boolean;
}

/** A list that comes in pages. After a change it loads as many as were on screen. */
export class List<const Args extends readonly unknown[], Page extends { next: unknown }> {
  private readonly load: Load<Args, Page[]>;
  private isExtending = false;

  constructor(
    private readonly session: Session,
    private readonly options: ListOptions<Args, Page>,
  ) {
    this.load = new Load(session.host, {
      args: options.args,
      fetch: (args) => this.fetchPages(args, this.load.value?.length ?? 1),
      revision: () => options.ignoresChanges || session.revision,
    });
  }

  /** Undefined until they have loaded, and after a failure, as they may then be out of date. */
  get pages(): Page[] | undefined {
    return this.load.error ? undefined : this.load.value;
  }

  amend(change: (page: Page) => Page): void {
    if (this.pages) this.load.take(this.pages.map(change));
  }

  render(renderPages: (pages: Page[]) => unknown, moreLabel: string): TemplateResult | '' {
    const { pages } = this;
    // Lists mostly fail together, so one Retry serves them all.
    const retry = (): void => {
      this.load.reload();
      this.session.refresh();
    };
    if (!pages) return this.options.args() ? renderStatus(this.load, retry) : '';
    return html`${renderPages(pages)}${
      pages.at(-1)?.next
        ? html`<button class="more" @click=${() => this.extend(pages)}>${this.isExtending ? 'Loading…' : moreLabel}</button>`
        : ''
    }`;
  }

  private async fetchPages(args: Args, count: number): Promise<Page[]> {
    const pages: Page[] = [];
    do pages.push(await this.options.fetch(args, pages.at(-1)));
    while (pages.length < count && pages.at(-1)?.next);
    return pages;
  }

  private async extend(pages: Page[]): Promise<void> {
    const args = this.options.args();
    if (!args || this.isExtending) return;
    this.isExtending = true;
    await this.session.run(async () => {
      const page = await this.options.fetch(args, pages.at(-1)).finally(() => {
        this.isExtending = false;
      });
      // Another list may have taken this one's place meanwhile, or a newer copy may be on its way.
      if (this.pages === pages && !this.load.isPending) this.load.take([...pages, page]);
      return undefined;
    });
  }
}
