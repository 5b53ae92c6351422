import { getChallenge } from '../../shared/client/calls/challenges.ts';
import { Load } from '../core/load.ts';
import type { View } from '../core/view.ts';
import type { Progress } from './progress.ts';

export function linkCode(): string | null {
  return new URLSearchParams(location.search).get('slideboard');
}

/**
 * The shared result that this page's address names. A link that is refused is as none. It is asked for again
 * after a failure that may pass, and with a new host token, which may show its player's real name.
 */
export class SharedLink extends Load<[string], Progress['challenge']> {
  constructor(view: View) {
    let failedAt: number | undefined;
    super(view, {
      args: () => {
        const code = linkCode();
        return code ? [code] : undefined;
      },
      fetch: async ([code]) => ({ code, ...(await getChallenge(view.store, code)) }),
      revision: () => {
        if (this.error?.temporary) failedAt = view.store.revision;
        return `${failedAt} ${view.store.hostToken}`;
      },
    });
  }

  /** Only the first answer is waited for, and not for long. */
  get holdsUpGame(): boolean {
    return this.isPending && !this.isSlow && !this.value && !this.error;
  }
}
