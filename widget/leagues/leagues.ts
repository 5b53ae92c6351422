import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { createLeague, getMyLeagues, joinLeague, renameLeague } from '../../shared/client/calls/leagues.ts';
import type { League, MyLeagues } from '../../shared/contract/leagues.ts';
import { rewordName } from '../account/name.ts';
import { recoveryCode } from '../account/recovery-code.ts';
import { button } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { makeLink } from '../core/links.ts';
import { Load } from '../core/load.ts';
import { statusBox } from '../core/status.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import forms from '../forms/forms.css';
import { account } from '../strings/en/account.ts';
import { leagues } from '../strings/en/leagues.ts';
import { leagueRow } from './leaving.ts';
import './export.ts';
import './members.ts';

const strings = { ...leagues, ...account };

/** The player's leagues: create one, manage one's own, leave another's. Fires `league-created` and `league-chosen`. */
class LeaguesView extends View {
  static override styles = forms;

  /** The edition whose puzzle a link opens and whose rankings are exported, if it is not the tag's own. */
  @property({ attribute: false }) edition?: string;
  @state() private hasCreated = false;
  /** The id of the league whose tools are open. */
  @state() private managed?: string;

  private readonly mine = new Load(this, {
    args: () => this.store.player && [this.store.player.id],
    fetch: () => this.store.call(getMyLeagues),
    revision: () => this.store.revision,
  });
  private readonly actions = new Actions(this, (error) => {
    const t = this.words(strings);
    if (error.code === 'forbidden' && this.store.today.snapshot?.player?.playOnly) return t('playOnlyHelp');
    return error.code === 'conflict' ? t('tooManyLeagues') : rewordName(t, error);
  });

  private get editionId(): string | undefined {
    return this.edition ?? this.store.edition?.id;
  }

  protected override render(): TemplateResult {
    const { actions, mine } = this;
    const t = this.words(strings);
    return html`<div class="box">
        <h4>${t('leagues')}</h4>
        <p class="quiet">${t('leaguesHelp')}</p>
        ${
          mine.error || (mine.isPending && !mine.value)
            ? statusBox(t, mine)
            : repeat(
                mine.value?.leagues ?? [],
                ({ id }) => id,
                (league) => this.renderLeague(league),
              )
        }
        ${actions.renderOutcome('leave')}
        ${actions.renderField('league', { label: t('newLeague'), action: t('createLeague') }, (name, input) => this.create(name, input))}
      </div>
      ${this.hasCreated ? recoveryCode(t('saveCodeForLeague')) : ''}`;
  }

  private renderLeague({ id, name, owned, membership }: MyLeagues['leagues'][number]): TemplateResult {
    const t = this.words(strings);
    const isOpen = owned && this.managed === id;
    const toggle = (): void => {
      this.managed = isOpen ? undefined : id;
      if (!isOpen) this.notify('league-chosen', { id, name });
    };
    const join = async (): Promise<void> => {
      await this.store.call(joinLeague, id, { edition: this.store.edition?.id });
      this.store.refreshAllTabs();
    };
    const tools = [
      membership === 'none'
        ? button(t('joinOwn'), () => this.actions.run('leave', join), { kind: 'joining' })
        : '',
      membership === 'removed' ? html`<span class="quiet">${t('youWereRemoved')}</span>` : '',
      membership === 'removed'
        ? ''
        : this.actions.renderCopy(`invite-${id}`, this.linkTo(id), t('inviteToLeague')),
      owned ? button(t('manageLeague'), toggle, { kind: 'link', pressed: isOpen }) : '',
    ];
    return html`${leagueRow(this, this.actions, { id, name }, membership === 'member', tools)}
      ${this.actions.renderOutcome(`invite-${id}`)}${isOpen ? this.renderTools({ id, name }) : ''}`;
  }

  private linkTo(league: string): string {
    const { editionId: edition } = this;
    return makeLink(this.widget, '/play', { ...(edition && { edition }), league });
  }

  private renderTools({ id, name }: League): TemplateResult {
    const { actions, store } = this;
    const t = this.words(strings);
    const rename = async (typed: string): Promise<string | undefined> => {
      // A field that was not edited is not sent, as it could undo a rename by another device or by the operator.
      if (typed !== name) await store.call(renameLeague, id, typed);
      store.refreshAllTabs();
      return typed === name ? undefined : t('nameSaved');
    };
    return html`<div class="row spread"><code>${id}</code>
        ${actions.renderCopy('link', this.linkTo(id), t('leagueLink'))}</div>
      ${actions.renderOutcome('link')}
      ${actions.renderField('league-name', { label: t('leagueName'), action: t('saveName'), value: name }, rename)}
      <slideboard-league-export .league=${id} .edition=${this.editionId}></slideboard-league-export>
      <slideboard-members .league=${id}></slideboard-members>`;
  }

  private async create(name: string, input: HTMLInputElement): Promise<void> {
    const { store } = this;
    // In the builder, this is a site owner's first step.
    await store.ensurePlayer();
    const league = await store.call(createLeague, name);
    input.value = '';
    this.hasCreated = true;
    store.refreshAllTabs();
    this.widget.focusOn('.recovery', { scroll: true });
    this.notify('league-created', league);
    this.notify('league-chosen', league);
  }
}

define('slideboard-leagues', LeaguesView);
