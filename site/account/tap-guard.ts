import type { ReactiveController } from 'lit';
import { Alarm } from '../../widget/core/alarm.ts';
import { Listener } from '../../widget/core/listener.ts';
import { now } from '../../widget/core/now.ts';
import type { View } from '../../widget/core/view.ts';

const GUARD_MS = 600;

/**
 * Keeps a button that grants something from taking a tap just after the window has come to the front.
 * Otherwise a page could open the window, or uncover it, under a finger that is already falling.
 */
export class TapGuard implements ReactiveController {
  private readyAt = 0;

  constructor(private readonly host: View) {
    host.addController(this);
    new Alarm(host, () => this.readyAt);
    new Listener(host, window, 'focus', () => this.restart());
    new Listener(host, document, 'visibilitychange', () => this.restart());
  }

  get isReady(): boolean {
    return now() >= this.readyAt;
  }

  hostConnected(): void {
    this.restart();
  }

  private restart(): void {
    this.readyAt = now() + GUARD_MS;
    this.host.requestUpdate();
  }
}
