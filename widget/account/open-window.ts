import type { Widget } from '../core/widget.ts';

/** What the player came for. */
export type Intent = 'keep' | 'sign-in' | 'manage';

/** The Worker's own page, and not in a frame. Only there is a player's credential out of other sites' reach. */
export function isOwnPage({ store }: Pick<Widget, 'store'>): boolean {
  return window === top && location.origin === store.api;
}

/** Call it directly from a tap, or the browser blocks the popup. `followWindow` then talks to it. */
export function openWindow({ store, language, edition }: Widget, intent: Intent): void {
  // An edition's look, and so its language, stays out of the window.
  store.accountWindow = open(
    `${store.api}/account?intent=${intent}&lang=${edition?.lang ? '' : language.locale}`,
    '_blank',
    'popup,width=420,height=720',
  );
}
