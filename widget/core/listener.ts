import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** Listens to something outside an element, for as long as the element is on the page. */
export class Listener<Heard extends Event> implements ReactiveController {
  private listeningTo: EventTarget | undefined;

  constructor(
    private readonly host: ReactiveControllerHost & Node,
    /** With none, the whole tag that the element is in. */
    private readonly target: EventTarget | undefined,
    private readonly type: string,
    readonly handleEvent: (event: Heard) => void,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    this.listeningTo = this.target ?? this.host.getRootNode();
    this.listeningTo.addEventListener(this.type, this);
  }

  hostDisconnected(): void {
    this.listeningTo?.removeEventListener(this.type, this);
  }
}
