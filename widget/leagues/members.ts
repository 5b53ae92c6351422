import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { getMembers, readmitMember, removeMember } from '../../shared/client/calls/leagues.ts';
import type { PlayerName } from '../../shared/contract/players.ts';
import { isolate } from '../../shared/text.ts';
import { button, choices } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { Paged } from '../core/paged.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import { leagues as strings } from '../strings/en/leagues.ts';

/** A league's members and those who were removed, for its owner. */
class MembersView extends View {
  @property({ attribute: false }) league = '';
  @state() private showsRemoved = false;

  private readonly actions = new Actions(this);
  private readonly list = new Paged(this, {
    args: () => [this.league, this.showsRemoved],
    fetch: async ([league, removed], cursor) => {
      const { members, next } = await this.store.call(getMembers, league, { removed, cursor });
      return { items: members, next };
    },
    revision: () => this.store.revision,
  });

  protected override render(): unknown[] {
    const t = this.words(strings);
    const label = (removed: boolean): string => t(removed ? 'removedMembers' : 'members');
    return [
      choices(t('members'), [false, true], this.showsRemoved, label, (removed) => {
        this.showsRemoved = removed;
      }),
      this.list.render((members) =>
        members.length > 0
          ? html`<ul>${members.map((member) => this.renderMember(member))}</ul>`
          : html`<p class="quiet">${t('nobody')}</p>`,
      ),
      this.actions.renderOutcome('member'),
    ];
  }

  private renderMember({ id, name }: PlayerName): TemplateResult {
    const { store, showsRemoved } = this;
    const t = this.words(strings);
    const change = async (): Promise<string> => {
      await store.call(showsRemoved ? readmitMember : removeMember, this.league, id);
      store.refreshAllTabs();
      return t(showsRemoved ? 'memberReadmitted' : 'memberRemoved', { name: isolate(name) });
    };
    return html`<li class="row spread"><bdi>${name}</bdi>
      ${button(t(showsRemoved ? 'readmitMember' : 'removeMember'), () => this.actions.run('member', change), { kind: 'link' })}</li>`;
  }
}

define('slideboard-members', MembersView);
