import { html, type TemplateResult } from 'lit';
import { button, choices } from '../../widget/core/controls.ts';
import { define } from '../../widget/core/define.ts';
import { focusOn } from './controls.ts';
import { PlayerCard } from './moderation/player.ts';
import { type Panel, PlainElement, renderStatus } from './panel.ts';
import type { Place } from './place.ts';
import { Scope, type Session } from './session.ts';
import { OPERATOR, type PanelClass, STUDIO } from './tabs.ts';
import { capitalise } from './words.ts';

const PANELS = [OPERATOR, STUDIO].flatMap(({ always, tabs }) => [always, ...Object.values(tabs)].flat());
for (const [at, kind] of [...new Set([PlayerCard, ...PANELS])].entries())
  define(`slideboard-panel-${at}`, kind);

/** One scope on screen: its tabs, the panels of the chosen one, and beside them the player who was opened. */
export class Desk extends PlainElement {
  private readonly scope: Scope;
  /** A panel is kept once it has been shown, so that what was typed into it outlasts a look at another. */
  private readonly panels = new Map<PanelClass, Panel>();
  /** Where each tab was left. */
  private readonly places = new Map<string, Place>();

  constructor(
    private readonly session: Session,
    edition: string,
    private readonly signOut: () => void,
  ) {
    super();
    this.scope = new Scope(session, edition, this);
  }

  override get hasUnsaved(): boolean {
    return [...this.panels.values()].some((panel) => panel.hasUnsaved);
  }

  protected override render(): TemplateResult {
    const { session } = this;
    const { edition, settings } = this.scope;
    const refresh = (): void => {
      session.recounts++;
      session.say(undefined);
      session.refresh();
    };
    const goBack = (): void => {
      session.go({ tab: 'editions' });
      focusOn('h1');
    };
    return html`${edition && session.isOperator ? html`<p>${button('← All editions', goBack, { kind: 'link' })}</p>` : ''}
      <header class="row">
        <h1 tabindex="-1"><bdi>${edition ? (settings.value?.title ?? edition) : 'Operator'}</bdi></h1>
        <span class="row">${button('Refresh', refresh, { kind: 'link' })}${button('Sign out', this.signOut, { kind: 'link' })}</span>
      </header>
      ${edition && (!settings.value || settings.error) ? renderStatus(session, settings) : ''}
      ${edition && !settings.value ? '' : this.renderTabs()}`;
  }

  protected override updated(): void {
    for (const panel of this.panels.values()) panel.requestUpdate();
  }

  private renderTabs(): TemplateResult {
    const { place } = this.session;
    const { always, tabs } = this.scope.edition ? STUDIO : OPERATOR;
    const names = Object.keys(tabs);
    const tab = names.find((name) => name === place.tab) ?? names[0] ?? '';
    const choose = (next: string): void => {
      this.places.set(tab, { ...place, player: undefined });
      this.session.go({ ...this.places.get(next), edition: place.edition, tab: next });
    };
    return html`${choices('Tab', names, tab, capitalise, choose)}
      <div class="desk" data-tab=${tab}>
        <div class="panels">${[...always, ...(tabs[tab] ?? [])].map((kind) => this.panelOf(kind))}</div>
        ${this.panelOf(PlayerCard)}
      </div>`;
  }

  private panelOf(kind: PanelClass): Panel {
    const panel = this.panels.get(kind) ?? new kind(this.scope);
    this.panels.set(kind, panel);
    return panel;
  }
}

define('slideboard-desk', Desk);
