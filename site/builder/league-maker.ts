import { AccountView } from '../../widget/account/account.ts';
import { SlideboardElement } from '../../widget/core/element.ts';
import { LeaguesView } from '../../widget/leagues/leagues.ts';

/** The widget's own league panel, alone. Fires `league` with each league that it creates. */
export class LeagueMaker extends SlideboardElement {
  override readonly translated = false;
  private leagues: LeaguesView | undefined;

  protected renderContent(): unknown {
    // The views add their styles to the shadow root, which the constructor does not have yet.
    this.leagues ??= new LeaguesView(this, new AccountView(this), (detail) =>
      this.dispatchEvent(new CustomEvent('league', { detail })),
    );
    return this.leagues.render();
  }
}
