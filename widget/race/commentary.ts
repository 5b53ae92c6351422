import type { RoomMessage } from '../../shared/contract/race-messages.ts';
import type { SlideboardElement } from '../core/element.ts';
import { describeResult } from './cards.ts';
import type { Standing } from './standings.ts';
import type { Visit } from './visit.ts';
import { wordsOf } from './words.ts';

/** Says what happens in a room to those who cannot see it, and keeps the focus where the keys are needed. */
export class Commentary {
  private said = '';
  private scene = '';
  private wasHost: boolean | undefined;

  constructor(
    private readonly host: SlideboardElement,
    private readonly visit: Visit,
  ) {}

  /** Before each render. */
  follow(room: RoomMessage, standings: Standing[]): void {
    const { host, visit } = this;
    const words = this.describe(room, standings);
    if (words && words !== this.said) host.announce(words);
    else if (visit.isHost && this.wasHost === false) host.announce(wordsOf(host)('nowHost'));
    this.said = words;
    this.wasHost = visit.isHost;

    const scene = [room.round?.number, room.state === 'ready', visit.canMove].join();
    if (scene === this.scene) return;
    this.scene = scene;
    // A racer's clock is about to run, wherever they are on the page. Nobody else is pulled away from it.
    if (visit.canMove) host.focusOn('.board.live', false);
    else if (room.state === 'ready' && visit.mine) host.focusOn('.card', false);
    else if (host.shadowRoot?.activeElement?.closest('.main')) host.focusOn('.card');
  }

  private describe({ state }: RoomMessage, standings: Standing[]): string {
    const { host, visit } = this;
    const t = wordsOf(host);
    if (state === 'free') return '';
    if (state === 'ready') return t(visit.mine ? 'ready' : 'aboutToStart');
    return visit.canMove ? t('go') : describeResult(host, visit, standings).filter(Boolean).join('. ');
  }
}
