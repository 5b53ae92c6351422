import { html, type TemplateResult } from 'lit';
import { createLeague, getMyLeagues, leaveLeague, renameLeague } from '../../shared/client/calls/leagues.ts';
import type { League, MyLeagues } from '../../shared/contract/leagues.ts';
import { type AccountView, rewordName } from '../account/account.ts';
import { button } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Actions } from '../core/forms.ts';
import { Remote } from '../core/remote.ts';
import { account } from '../strings/en/account.ts';
import { leagues } from '../strings/en/leagues.ts';
import { MembersView } from './members.ts';

const strings = { ...leagues, ...account };

/** The player's leagues: create one, manage one's own, leave another's. */
export class LeaguesView {
  /** A league was just created, so its owner is shown their recovery code. */
  created = false;
  private managed: string | undefined;
  private readonly mine: Remote<MyLeagues>;
  private readonly members: MembersView;
  private readonly actions: Actions;

  constructor(
    private readonly host: SlideboardElement,
    private readonly account: AccountView,
    private readonly onCreate?: (league: League) => void,
  ) {
    this.mine = new Remote(host);
    this.members = new MembersView(host);
    this.actions = new Actions(host, (error) =>
      error.code === 'conflict' ? host.words(strings)('tooManyLeagues') : rewordName(host, error),
    );
  }

  render(): TemplateResult {
    const { host, actions } = this;
    const { server } = host;
    const { player } = server;
    const t = host.words(strings);
    const mine = player && this.mine.get(player.id, () => getMyLeagues(server));
    return html`<div class="box">
        <h4>${t('leagues')}</h4>
        <p class="quiet">${t('leaguesHelp')}</p>
        ${mine?.leagues.map((league) => this.renderLeague(league))}
        ${actions.renderOutcome('leave')}
        ${actions.renderField('league', { label: t('newLeague'), action: t('createLeague') }, (name, input) => this.create(name, input))}
      </div>
      ${this.created && player ? this.account.renderCode(player, t('saveCodeForLeague'), 'league-code') : ''}`;
  }

  private renderLeague({ id, name, owned, membership }: MyLeagues['leagues'][number]): TemplateResult {
    const { host, actions } = this;
    const t = host.words(strings);
    const open = owned && this.managed === id;
    const toggle = (): void => {
      this.managed = open ? undefined : id;
      host.refresh();
    };
    const leave = (): Promise<void> =>
      actions.run('leave', () => leaveLeague(host.server, id).then(this.mine.retry));
    return html`<div class="row spread"><b><bdi>${name}</bdi></b>
        ${owned ? button(t('manageLeague'), toggle, { kind: 'link', pressed: open }) : ''}
        ${membership === 'member' ? button(t('leaveLeague'), leave, { kind: 'link' }) : ''}
      </div>
      ${open ? this.renderManaged({ id, name }) : ''}`;
  }

  private renderManaged({ id, name }: League): TemplateResult {
    const { host, actions } = this;
    const t = host.words(strings);
    const rename = async (typed: string): Promise<string> => {
      await renameLeague(host.server, id, typed);
      this.mine.retry();
      return t('nameSaved');
    };
    return html`<div class="row spread"><code>${id}</code>
        ${actions.renderCopy('link', `${host.server.api}/play?league=${id}`, t('leagueLink'))}</div>
      ${actions.renderOutcome('link')}
      ${actions.renderField('league-name', { label: t('leagueName'), action: t('saveName'), value: name }, rename)}
      ${this.members.render(id)}`;
  }

  private async create(name: string, input: HTMLInputElement): Promise<void> {
    const { server } = this.host;
    const league = await server.asPlayer(() => createLeague(server, name));
    input.value = '';
    this.created = true;
    this.mine.retry();
    this.host.focusOn('.league-code', false);
    this.onCreate?.(league);
  }
}
