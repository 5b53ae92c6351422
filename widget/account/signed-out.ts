import type { TemplateResult } from 'lit';
import { isolate } from '../../shared/text.ts';
import { button, notice } from '../core/controls.ts';
import type { Translate } from '../core/language.ts';
import type { Store } from '../store/store.ts';

/** Tells a device that was signed out so, and offers the two ways on. Otherwise it is empty. */
export function signedOutNotice(t: Translate, store: Store, signIn: () => void): TemplateResult | '' {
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
