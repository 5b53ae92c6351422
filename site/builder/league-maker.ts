import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { League } from '../../shared/contract/leagues.ts';
import { SIGN_IN_START, signedOutBanner, signInForm } from '../../widget/account/sign-in.ts';
import { button } from '../../widget/core/controls.ts';
import { define } from '../../widget/core/define.ts';
import { View } from '../../widget/core/view.ts';
import '../../widget/leagues/leagues.ts';
import { SlideboardElement } from '../../widget/tags/element.ts';

/** Says whose leagues these are, and lets an owner on a new device sign in to reach their own. */
class OwnerView extends View {
  @state() private isSigningIn = false;

  protected override render(): TemplateResult {
    const { player } = this.store;
    const setSigningIn = (isSigningIn: boolean): void => {
      this.isSigningIn = isSigningIn;
      this.widget.focusOn(isSigningIn ? `.owner ${SIGN_IN_START}` : '.owner .link', { scroll: true });
    };
    const label = player ? 'Use another recovery code' : 'Use your recovery code';
    return html`<div class="contents owner">
      <h3>Your player</h3>
      <div class="row spread">
        <p class="quiet">${player ? html`You are signed in as <b><bdi>${player.name}</bdi></b>.` : 'Made a league on another device?'}</p>
        ${button(label, () => setSigningIn(!this.isSigningIn), { kind: 'link', pressed: this.isSigningIn })}
      </div>
      ${this.isSigningIn ? signInForm(() => setSigningIn(false)) : ''}
    </div>`;
  }
}

define('slideboard-league-owner', OwnerView);

/**
 * The widget's own league panel, alone. Fires `league` with each league that is created or managed, and
 * `revised` after any write, which may have renamed a league.
 */
export class LeagueMaker extends SlideboardElement {
  protected override readonly isTranslated = false;
  /** The owner is the browser's own player, whom an edition of readers does not know. So the tag does not open it. */
  @property({ attribute: false }) edition?: string | undefined;
  private revision: unknown;

  protected override updated(): void {
    const revision = this.store?.revision;
    if (this.revision !== undefined && revision !== this.revision) this.dispatchEvent(new Event('revised'));
    this.revision = revision;
  }

  protected renderView(): TemplateResult {
    const forward = ({ detail }: CustomEvent<League>): boolean =>
      this.dispatchEvent(new CustomEvent('league', { detail }));
    return html`<h2 class="unseen" tabindex="-1">Your leagues</h2>
      ${signedOutBanner}<slideboard-league-owner></slideboard-league-owner>
      <slideboard-leagues .edition=${this.edition} @league-chosen=${forward}></slideboard-leagues>`;
  }
}
