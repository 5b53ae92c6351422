import { html, type TemplateResult } from 'lit';
import {
  arrangeGame,
  getMyGames,
  invite,
  remindInvited,
  removePlayer,
  withdrawInvitation,
} from '../../shared/client/calls/games.ts';
import type { Slot, TeamGame } from '../../shared/contract/games.ts';
import type { PlayerName } from '../../shared/contract/players.ts';
import { button, iconButton } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import type { Actions } from '../core/forms.ts';
import { makeLink } from '../core/links.ts';
import { Remote } from '../core/remote.ts';
import type { LiveGame } from './live-game.ts';
import { slotsOf, swapped } from './slots.ts';
import { wordsOf } from './words.ts';

const DOTS = 'M5 11.5v1M12 11.5v1M19 11.5v1';
const MOST_SUGGESTED = 8;

function canInvite({ status }: TeamGame, slot: Slot): boolean {
  return !slot.invitation && (status === 'setup' ? !slot.player : slot.vanished && !slot.master);
}

/** What the master can do with one slot, opened under its row. */
export class SlotTools {
  private opened: number | undefined;
  private readonly acquaintances: Remote<PlayerName[]>;

  constructor(
    private readonly host: SlideboardElement,
    private readonly live: LiveGame,
    private readonly actions: Actions,
  ) {
    this.acquaintances = new Remote(host);
  }

  renderToggle(game: TeamGame, slot: Slot): TemplateResult | '' {
    if (!this.apply(game, slot)) return '';
    const t = wordsOf(this.host);
    const { number } = slot;
    const pressed = this.opened === number;
    const toggle = (): void => {
      this.opened = pressed ? undefined : number;
      this.host.refresh();
    };
    if (!canInvite(game, slot))
      return iconButton(DOTS, t('manageSlot', { slot: number }), toggle, { pressed });
    const label = html`${t(slot.player ? 'replace' : 'invite')}<span class="unseen">${t('forSlot', { slot: number })}</span>`;
    return button(label, toggle, { pressed });
  }

  render(game: TeamGame, slot: Slot): TemplateResult | '' {
    if (this.opened !== slot.number || !this.apply(game, slot)) return '';
    return html`<div class="box tools" tabindex="-1">
      ${canInvite(game, slot) ? this.renderInviting(game, slot) : this.renderInvitation(slot)}
      ${game.status === 'setup' && slot.status !== 'empty' ? this.renderArranging(game, slot) : ''}
      ${this.actions.renderOutcome(`slot${slot.number}`)}
    </div>`;
  }

  private apply(game: TeamGame, slot: Slot): boolean {
    const { me, status } = game;
    if (me.role !== 'master' || status === 'finished') return false;
    return status === 'setup' || !!slot.invitation || canInvite(game, slot);
  }

  private renderInviting(game: TeamGame, slot: Slot): TemplateResult {
    const { host, live, actions } = this;
    const t = wordsOf(host);
    const send = async (typed: string): Promise<string | undefined> => {
      if (!typed.trim()) return t('typeId');
      await live.change(invite, slot.number, typed.trim());
      host.focusOn('.tools');
      return undefined;
    };
    const known = this.suggest(game).map(({ id, name }) =>
      this.tool(slot, html`<bdi class="line">${name}</bdi>`, () => live.change(invite, slot.number, id)),
    );
    return html`${this.tool(slot, t('makeLink'), () => live.change(invite, slot.number))}
      ${known.length > 0 ? html`<p class="quiet">${t('playedWith')}</p><div class="row">${known}</div>` : ''}
      ${actions.renderField('invitee', { label: t('playerId'), action: t('sendInvitation'), literal: true }, send)}`;
  }

  private renderInvitation(slot: Slot): TemplateResult | '' {
    const { host, live, actions } = this;
    const t = wordsOf(host);
    const { number, invitation } = slot;
    if (!invitation) return '';
    const withdraw = this.tool(slot, t('withdraw'), () => live.change(withdrawInvitation, number));
    if (!invitation.code) {
      const remind = (): Promise<string> => live.change(remindInvited, number).then(() => t('reminded'));
      return html`<div class="row">${this.tool(slot, t('remind'), remind)}${withdraw}</div>`;
    }
    const link = makeLink(host, '/teams', { game: live.id, invite: invitation.code });
    return html`<p class="quiet address">${link}</p><p class="quiet">${t('linkHelp')}</p>
      <div class="row">${actions.renderCopy(`slot${number}`, link, t('copyLink'))}${withdraw}</div>`;
  }

  private renderArranging(game: TeamGame, slot: Slot): TemplateResult {
    const { live } = this;
    const t = wordsOf(this.host);
    const { number, player, master } = slot;
    const own = game.teams.find(({ slots }) => slots.includes(slot))?.slots ?? [];
    const others = slotsOf(game).filter((other) => !own.includes(other));
    const place = own.indexOf(slot);
    const across = others.find(({ status }) => status === 'empty') ?? others[place] ?? others.at(-1);
    const moveTo = (label: string, target: Slot | undefined): TemplateResult | undefined =>
      target &&
      this.tool(slot, label, async () => {
        await live.change(arrangeGame, { teams: swapped(game, number, target.number) });
        this.opened = target.number;
      });
    return html`<div class="row">
      ${moveTo(t('earlier'), own[place - 1])}${moveTo(t('later'), own[place + 1])}${moveTo(t('otherTeam'), across)}
      ${player && !master ? this.tool(slot, t('removePlayer'), () => live.change(removePlayer, player.id), 'danger') : ''}
    </div>`;
  }

  /** The button may be gone once it has worked, so the focus goes to the box that held it. */
  private tool(slot: Slot, label: unknown, work: () => Promise<unknown>, kind?: string): TemplateResult {
    const press = async (): Promise<void> => {
      await this.actions.run(`slot${slot.number}`, work);
      this.host.focusOn('.tools');
    };
    return button(label, press, { kind });
  }

  /** People from the master's other games who have no slot in this one. */
  private suggest(game: TeamGame): PlayerName[] {
    const { server } = this.host;
    const people = this.acquaintances.get(game.id, async () => {
      const { games } = await getMyGames(server);
      const players = games.flatMap(slotsOf).flatMap(({ player }) => player ?? []);
      return [...new Map(players.map((player) => [player.id, player])).values()];
    });
    const present = slotsOf(game).flatMap(({ player, invitation }) => [player?.id, invitation?.player?.id]);
    return (people ?? []).filter(({ id }) => !present.includes(id)).slice(0, MOST_SUGGESTED);
  }
}
