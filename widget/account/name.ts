import { html, nothing } from 'lit';
import { renameMe } from '../../shared/client/calls/players.ts';
import type { ApiError } from '../../shared/client/error.ts';
import { isolate } from '../../shared/text.ts';
import { define } from '../core/define.ts';
import type { Translate } from '../core/language.ts';
import { TodayLoad } from '../core/today-load.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import forms from '../forms/forms.css';
import { withPlayer } from '../store/snapshot.ts';
import type { Store } from '../store/store.ts';
import { account } from '../strings/en/account.ts';

/** The server names the very cause for which it refused a name, but only in English. */
export function rewordName(t: Translate<typeof account>, { code, message }: ApiError): string | undefined {
  if (code !== 'invalid_name') return undefined;
  return t.locale === 'en' ? message : t('badName');
}

export async function rename(store: Store, typed: string): Promise<void> {
  const { name } = await store.call(renameMe, typed);
  store.updatePlayer({ name });
  store.today.applyWrite((snapshot) => withPlayer(snapshot, { name, hasGeneratedName: false }));
  store.broadcastWrite();
}

/** The player's name as the server has it, and the way to change it. */
class NameView extends View {
  static override styles = forms;

  private readonly actions = new Actions(this, (error) => rewordName(this.words(account), error));

  constructor() {
    super();
    new TodayLoad(this, () => !!this.store.player);
  }

  protected override render(): unknown {
    const t = this.words(account);
    const { player } = this.store;
    if (!player) return nothing;
    if (this.store.today.snapshot?.player?.playOnly || !this.store.usesOwnPlayer)
      return html`<p>${t('playingAs')} <b><bdi>${player.name}</bdi></b></p>`;
    const field = { label: t('yourName'), action: t('saveName'), value: player.name };
    return this.actions.renderField('name', field, (typed) => this.save(typed));
  }

  private async save(typed: string): Promise<string | undefined> {
    const { store } = this;
    const t = this.words(account);
    if (typed !== store.player?.name) {
      await rename(store, typed);
      return t('nameSaved');
    }
    // The field was not edited. Sending it could undo a rename by another device or by the operator.
    store.refresh();
    await store.today.load(this.widget.league);
    return store.player && `${t('playingAs')} ${isolate(store.player.name)}`;
  }
}

define('slideboard-name', NameView);

export const nameField = html`<slideboard-name></slideboard-name>`;
