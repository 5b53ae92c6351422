import { html, type PropertyDeclarations } from 'lit';
import { attributes, define, SlideboardElement } from './element.ts';
import { Lazy, type Part } from './lazy.ts';

interface Shell {
  /** The names of its attributes, with spaces between. */
  takes: string;
  /** The height of what it first shows, kept free so that nothing shifts when that arrives. */
  height: string | ((host: SlideboardElement) => string);
  english?: boolean;
}

/** Defines `<slideboard-NAME>` as a frame, whose contents are fetched when a page first uses it. */
export function defineShell(
  name: string,
  load: () => Promise<Part<{ render(): unknown }>>,
  shell: Shell,
): void {
  define(
    `slideboard-${name}`,
    class extends SlideboardElement {
      static override properties: PropertyDeclarations = attributes(shell.takes);
      override readonly translated = !shell.english;
      private readonly contents = new Lazy(this, name, load);

      protected renderContent(): unknown {
        const { height } = shell;
        return html`<div class="contents" .style=${`min-height:${typeof height === 'string' ? height : height(this)}`}>${this.contents.render((view) => view.render())}</div>`;
      }
    },
  );
}
