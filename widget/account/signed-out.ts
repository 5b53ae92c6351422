import type { TemplateResult } from 'lit';
import { isolate } from '../../shared/text.ts';
import { button, notice } from '../core/controls.ts';
import type { View } from '../core/view.ts';
import { notices } from '../strings/en/notices.ts';

/** Tells a device that was signed out so, and offers the two ways on. Otherwise it is empty. */
export function signedOutNotice(view: View, signIn: () => void): TemplateResult | '' {
  const t = view.words(notices);
  const { store } = view;
  const name = store.signedOutName;
  if (store.hasReplacedPlayer) return notice(t('signedOut'), button(t('playedBefore'), signIn));
  if (name === undefined) return '';
  const startAnew = (): void => {
    store.startAnew();
    // If this fails, the next Start makes the player.
    store.ensurePlayer().catch(() => undefined);
  };
  return notice(
    t('signedOutAs', { name: isolate(name) }),
    button(t('playedBefore'), signIn),
    button(t('startAnew'), startAnew, { kind: 'link' }),
  );
}
