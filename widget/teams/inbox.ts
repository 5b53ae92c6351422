import { html, type TemplateResult } from 'lit';
import { getNotices, markNoticesRead } from '../../shared/client/calls/games.ts';
import type { Inbox, Notice } from '../../shared/contract/games.ts';
import { isolate } from '../../shared/text.ts';
import { button } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Actions } from '../core/forms.ts';
import { Remote } from '../core/remote.ts';
import type { Ways } from './ways.ts';
import { describeAgo, wordsOf } from './words.ts';

const FIRST_SHOWN = 5;

/** The player's notices. Each leads to its game. */
export class InboxView {
  private whole = false;
  private readonly actions: Actions;
  private readonly inbox: Remote<Inbox>;

  constructor(
    private readonly host: SlideboardElement,
    private readonly ways: Ways,
  ) {
    this.actions = new Actions(host);
    this.inbox = new Remote(host);
  }

  reload(): void {
    this.inbox.retry();
  }

  render(playerId: string): TemplateResult | '' {
    const { host, actions } = this;
    const { server } = host;
    const t = wordsOf(host);
    const { notices = [] } = this.inbox.get(playerId, () => server.asPlayer(() => getNotices(server))) ?? {};
    if (notices.length === 0) return '';
    const unread = notices.filter(({ read }) => !read).length;
    const markRead = async (): Promise<void> => {
      // Only as far as was shown: one that has come since stays new.
      await server.asPlayer(() => markNoticesRead(server, notices[0]?.createdAt));
      for (const notice of notices) notice.read = true;
      host.focusOn('.inbox h3');
    };
    const showAll = (): void => {
      this.whole = true;
      host.refresh();
    };
    const shown = this.whole ? notices : notices.slice(0, FIRST_SHOWN);
    return html`<section class="inbox" part="inbox" aria-label=${t('inbox')}>
      <div class="row spread">
        <h3 tabindex="-1">${t('inbox')} ${unread ? html`<span class="badge strong">${t('unreadCount', { count: unread })}</span>` : ''}</h3>
        ${unread ? button(t('markRead'), () => actions.run('read', markRead), { kind: 'link' }) : ''}
      </div>
      ${actions.renderOutcome('read')}
      <ul>${shown.map((notice) => this.renderNotice(notice))}</ul>
      ${shown.length < notices.length ? button(t('more'), showAll, { kind: 'link' }) : ''}
    </section>`;
  }

  private renderNotice({ kind, gameId, player, read, createdAt }: Notice): TemplateResult {
    const { host } = this;
    const t = wordsOf(host);
    const text = t(`notice_${kind}`, { name: player ? isolate(player.name) : t('someone') });
    const content = html`${read ? html`<span>${text}</span>` : html`<strong>${text}</strong>`}
      <span class="quiet">${describeAgo(host, createdAt)}</span>`;
    return kind === 'deleted'
      ? html`<li><p class="entry">${content}</p></li>`
      : html`<li><button type="button" class="entry" @click=${() => this.ways.open(gameId)}>${content}</button></li>`;
  }
}
