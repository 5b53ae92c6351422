import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { Alarm } from '../../widget/core/alarm.ts';
import { Listener } from '../../widget/core/listener.ts';
import { now } from '../../widget/core/now.ts';

const ARMING_MS = 600;

/**
 * Keeps a button that grants something from taking a tap just after the window has come to the front.
 * Otherwise a page could open the window, or uncover it, under a finger that is already falling.
 */
export class Arming implements ReactiveController {
  private armedAt = 0;

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
    new Alarm(host, () => this.armedAt);
    new Listener(
      host,
      () => window,
      'focus',
      () => this.restart(),
    );
    new Listener(
      host,
      () => document,
      'visibilitychange',
      () => this.restart(),
    );
  }

  get isArmed(): boolean {
    return now() >= this.armedAt;
  }

  hostConnected(): void {
    this.restart();
  }

  private restart(): void {
    this.armedAt = now() + ARMING_MS;
    this.host.requestUpdate();
  }
}
