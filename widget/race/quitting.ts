import { html, type ReactiveController, type TemplateResult } from 'lit';
import { button } from '../core/controls.ts';
import type { View } from '../core/view.ts';
import { Confirmation } from '../forms/confirmation.ts';
import type { RoomConnection } from './connection.ts';
import type { Navigation } from './navigation.ts';
import { strings } from './words.ts';

const DOOR_ICON = 'M10 5H5v14h5M14 8l4 4-4 4M18 12H9';

interface QuittingHost extends View {
  readonly code: string;
  readonly navigation: Navigation;
}

/** Giving up a round, and leaving the room. Each asks first if it would cost the player their round. */
export class Quitting implements ReactiveController {
  private readonly givingUp: Confirmation;
  private readonly leaving: Confirmation;

  constructor(
    private readonly host: QuittingHost,
    private readonly connection: RoomConnection,
  ) {
    host.addController(this);
    this.givingUp = new Confirmation(host, 'giving-up');
    this.leaving = new Confirmation(host, 'leaving');
  }

  get isAsking(): boolean {
    return this.givingUp.isAsking || this.leaving.isAsking;
  }

  /** A question ends with the round that it was about. */
  hostUpdate(): void {
    if (!this.connection.canMove) this.givingUp.isAsking = false;
    if (!this.connection.isRacing) this.leaving.isAsking = false;
  }

  renderGiveUp(): TemplateResult {
    return this.givingUp.renderButton(this.host.words()('giveUp'));
  }

  /** While the question is open, its Cancel has the class by which the focus finds it. */
  renderDoor(): TemplateResult {
    const face = html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${DOOR_ICON}></path></svg
      ><span class="unseen">${this.host.words(strings)('leaveRoom')}</span>`;
    const press = (): void => (this.connection.isRacing ? this.askToLeave() : this.leave());
    return button(face, press, { kind: this.leaving.isAsking ? 'icon' : 'icon leaving' });
  }

  /** Gives undefined while nothing is asked. */
  renderQuestion(): TemplateResult | undefined {
    const { givingUp, leaving, connection } = this;
    const t = this.host.words(strings);
    if (leaving.isAsking)
      return leaving.renderQuestion(t('leaveRaceWarning'), t('leaveRaceConfirm'), () => this.leave());
    if (givingUp.isAsking)
      return givingUp.renderQuestion(t('giveUpRaceWarning'), t('giveUpRaceConfirm'), () =>
        connection.giveUp(),
      );
    return undefined;
  }

  private askToLeave(): void {
    this.givingUp.close();
    this.leaving.isAsking = true;
    this.host.widget.focusOn('.leaving', { scroll: true });
  }

  private leave(): void {
    const { host, connection } = this;
    // Or the others would wait for a racer who is not coming back.
    connection.giveUp();
    host.navigation.leaveRoom(host.words(strings)('leftRoom', { code: host.code }));
  }
}
