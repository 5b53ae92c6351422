import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Size } from '../../shared/engine/board.ts';
import { button } from '../core/controls.ts';
import { formatDate } from '../core/dates.ts';
import { define } from '../core/define.ts';
import type { Translate } from '../core/language.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import { checkbox, selectSide } from '../forms/inputs.ts';
import { practice as strings } from '../strings/en/practice.ts';
import { type Deal, isSameBoard, loadDaily, NoDeal, pasteBoard } from './deal.ts';
import type { Setup } from './practice-game.ts';
import { loadGames } from './saved-games.ts';

/** The engine names the very cause, but only in English. */
export function explainNoDeal(t: Translate<typeof strings>, error: unknown): string | undefined {
  if (!(error instanceof NoDeal)) return undefined;
  return (t.locale === 'en' && error.message) || t(error.reason);
}

export function describeSize({ width, height }: Size): string {
  // Isolated, or Arabic would turn 10×7 into 7×10.
  return `\u2066${width}×${height}\u2069`;
}

export function describeDeal(t: Translate<typeof strings>, { board, date, level }: Deal): string {
  return `${date ? formatDate(date, t.locale, { dateStyle: 'medium' }) : describeSize(board)} · ${t(level ?? 'ownBoard')}`;
}

/** The board's size, and the other ways to get a board. Fires `setup-change` and `deal`. */
class PracticeSettings extends View {
  @property({ attribute: false }) setup!: Setup;
  /** The board on screen. */
  @property({ attribute: false }) current?: Deal;

  private readonly actions = new Actions(this, (error) => explainNoDeal(this.words(strings), error));

  protected override render(): TemplateResult {
    const { actions, setup } = this;
    const t = this.words(strings);
    const change = (changes: Partial<Setup>): void => this.notify('setup-change', changes);
    const daily = { label: t('pastDaily'), action: t('loadDaily'), type: 'date' } as const;
    return html`<section class="settings" aria-label=${t('settings')}>
      <h3 tabindex="-1">${t('settings')}</h3>
      <div class="fields">
        ${selectSide(t('width'), setup.width, (width) => change({ width }))}
        ${selectSide(t('height'), setup.height, (height) => change({ height }))}
      </div>
      ${checkbox(t('autostart'), setup.autostart, (autostart) => change({ autostart }))}
      ${this.renderPasteField()}
      ${actions.renderField('daily', daily, (date) => this.deal(() => loadDaily(this.store, date, setup.level)))}
      ${this.renderOtherGames()}
    </section>`;
  }

  /** A text area, because a one-line field would run a pasted board's rows together. */
  private renderPasteField(): TemplateResult {
    const t = this.words(strings);
    const send = (): void => {
      const text = this.querySelector('textarea')?.value ?? '';
      this.actions.run('scramble', () => this.deal(() => pasteBoard(text, this.setup)));
    };
    const sendOnEnter = (event: KeyboardEvent): void => {
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      send();
    };
    return html`<div class="field">
      <label><span>${t('pasteScramble')}</span><textarea name="scramble" part="input" dir="auto" rows="3" autocomplete="off"
        placeholder="1 2 3/4 5 6/0 7 8" spellcheck="false" autocapitalize="off" @keydown=${sendOnEnter}></textarea></label>
      ${button(t('useScramble'), send)}
      ${this.actions.renderOutcome('scramble')}
    </div>`;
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
