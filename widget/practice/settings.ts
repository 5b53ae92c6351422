import { html, type TemplateResult } from 'lit';
import { makeBoard, parseBoard } from '../../shared/engine/board-text.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Actions, checkbox, selectSide } from '../core/forms.ts';
import { practice as strings } from '../strings/en/practice.ts';
import { type Deal, loadDaily, NoDeal, pasteBoard } from './deal.ts';
import type { Table } from './table.ts';

/** The engine names the very cause, but only in English. */
export function explainNoDeal(host: SlideboardElement, error: unknown): string | undefined {
  if (!(error instanceof NoDeal)) return undefined;
  return (host.locale === 'en' && error.message) || host.words(strings)(error.reason);
}

export function loadPastDaily(host: SlideboardElement, { setup }: Table, date: string): Promise<Deal> {
  return loadDaily(host.server, date, setup.level === 'random' ? 'normal' : setup.level);
}

/** The board's size, and the other ways to get a board. */
export class SettingsView {
  private readonly actions: Actions;

  constructor(private readonly host: SlideboardElement) {
    this.actions = new Actions(host, (error) => explainNoDeal(host, error));
  }

  render(table: Table, take: (deal: Deal) => void): TemplateResult {
    const { host, actions } = this;
    const t = host.words(strings);
    const { width, height, autostart } = table.setup;
    const from =
      (source: (text: string) => Deal | Promise<Deal>) =>
      async (text: string): Promise<void> => {
        if (table.game.state === 'playing') throw new NoDeal('finishFirst');
        take(await source(text));
      };
    const paste = {
      label: t('pasteScramble'),
      action: t('useScramble'),
      placeholder: '1 2 3/4 5 6/0 7 8',
      literal: true,
    };
    const daily = { label: t('pastDaily'), action: t('loadDaily'), type: 'date' } as const;
    return html`<section class="settings" aria-label=${t('settings')}>
      <h3 tabindex="-1">${t('settings')}</h3>
      <div class="fields">
        ${selectSide(t('width'), width, (side) => table.change({ width: side }))}
        ${selectSide(t('height'), height, (side) => table.change({ height: side }))}
      </div>
      ${checkbox(t('autostart'), autostart, (on) => table.change({ autostart: on }))}
      <div @paste=${keepRows}>${actions.renderField(
        'scramble',
        paste,
        from((text) => pasteBoard(text, table.setup)),
      )}</div>
      ${actions.renderField(
        'daily',
        daily,
        from((date) => loadPastDaily(host, table, date)),
      )}
    </section>`;
  }
}

/** A one-line field would run a pasted board's rows together. */
function keepRows(event: ClipboardEvent): void {
  const board = parseBoard(event.clipboardData?.getData('text') ?? '');
  if (!board.ok) return;
  event.preventDefault();
  (event.target as HTMLInputElement).value = makeBoard(board.value);
}
