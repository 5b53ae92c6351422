import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { button } from '../core/controls.ts';
import { formatDate } from '../core/dates.ts';
import { define } from '../core/define.ts';
import { formatSize } from '../core/formats.ts';
import type { Translate } from '../core/language.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import { checkbox, selectSize } from '../forms/inputs.ts';
import { forms } from '../strings/en/forms.ts';
import { practice as strings } from '../strings/en/practice.ts';
import { type Deal, DealError, isSameBoard, loadDaily, pasteBoard } from './deal.ts';
import type { Setup } from './practice-game.ts';
import { loadGames } from './saved-games.ts';

/** The engine names the very cause, but only in English. */
export function explainDealError(t: Translate<typeof strings>, error: unknown): string | undefined {
  if (!(error instanceof DealError)) return undefined;
  return (t.locale === 'en' && error.message) || t(error.reason);
}

export function describeDeal(t: Translate<typeof strings>, { board, date, level }: Deal): string {
  return `${date ? formatDate(date, t.locale, { dateStyle: 'medium' }) : formatSize(board)} · ${t(level ?? 'ownBoard')}`;
}

/** The board's size, and the other ways to get a board. Fires `setup-change` and `deal`. */
class PracticeSettings extends View {
  @property({ attribute: false }) setup!: Setup;
  /** The board on screen. */
  @property({ attribute: false }) current?: Deal;

  private readonly actions = new Actions(this, (error) => explainDealError(this.words(strings), error));

  protected override render(): TemplateResult {
    const { actions, setup } = this;
    const t = this.words(strings);
    const change = (changes: Partial<Setup>): void => this.notify('setup-change', changes);
    // A field of one line would run a pasted board's rows together.
    const paste = { label: t('pasteScramble'), action: t('useScramble'), example: '1 2 3/4 5 6/0 7 8' };
    const daily = { label: t('pastDaily'), action: t('loadDaily'), type: 'date' } as const;
    return html`<section class="settings" aria-label=${t('settings')}>
      <h3 tabindex="-1">${t('settings')}</h3>
      <div class="fields">${selectSize(this.words(forms), setup, change)}</div>
      ${checkbox(t('autostart'), setup.autostart, (autostart) => change({ autostart }))}
      ${actions.renderField('scramble', paste, (text) => this.deal(() => pasteBoard(text, setup)))}
      ${actions.renderField('daily', daily, (date) => this.deal(() => loadDaily(this.store, date, setup.level)))}
      ${this.renderOtherGames()}
    </section>`;
  }

  private renderOtherGames(): unknown {
    const t = this.words(strings);
    const { current } = this;
    const others = loadGames(this.store.storage).filter(
      ({ deal }) => !current || !isSameBoard(deal.board, current.board),
    );
    if (others.length === 0) return '';
    return html`<h4>${t('unfinishedGames')}</h4>
      ${others.map(({ deal, game }) => button(`${describeDeal(t, deal)} · ${t('moves')}: ${game.moveCount}`, () => this.notify('deal', deal)))}`;
  }

  private async deal(source: () => Deal | Promise<Deal>): Promise<void> {
    this.notify('deal', await source());
  }
}

define('slideboard-practice-settings', PracticeSettings);
