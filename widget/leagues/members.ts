import { html, type TemplateResult } from 'lit';
import { getMembers, readmitMember, removeMember } from '../../shared/client/calls/leagues.ts';
import type { PlayerName } from '../../shared/contract/players.ts';
import { button, choices } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Actions } from '../core/forms.ts';
import { Paged } from '../core/paged.ts';
import { leagues as strings } from '../strings/en/leagues.ts';

/** A league's members and those who were removed, for its owner. */
export class MembersView {
  private removed = false;
  private changes = 0;
  private readonly list: Paged<PlayerName>;
  private readonly actions: Actions;

  constructor(private readonly host: SlideboardElement) {
    this.list = new Paged(host);
    this.actions = new Actions(host);
  }

  render(league: string): unknown[] {
    const { host, removed } = this;
    const t = host.words(strings);
    const label = (out: boolean): string => t(out ? 'removedMembers' : 'members');
    return [
      choices(t('members'), [false, true], removed, label, (out) => {
        this.removed = out;
        host.refresh();
      }),
      this.list.render(
        [league, removed, this.changes].join(),
        (cursor) =>
          getMembers(host.server, league, { removed, cursor }).then(({ members, next }) => ({
            items: members,
            next,
          })),
        (members) =>
          members.length > 0
            ? html`<ul>${members.map((member) => this.renderMember(league, member))}</ul>`
            : html`<p class="quiet">${t('nobody')}</p>`,
      ),
      this.actions.renderOutcome('member'),
    ];
  }

  private renderMember(league: string, { id, name }: PlayerName): TemplateResult {
    const t = this.host.words(strings);
    const change = async (): Promise<void> => {
      await (this.removed ? readmitMember : removeMember)(this.host.server, league, id);
      this.changes++;
    };
    return html`<li class="row spread"><bdi>${name}</bdi>
      ${button(t(this.removed ? 'readmitMember' : 'removeMember'), () => this.actions.run('member', change), { kind: 'link' })}</li>`;
  }
}
