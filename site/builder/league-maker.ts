import { html, type TemplateResult } from 'lit';
import type { League } from '../../shared/contract/leagues.ts';
import { signedOutBanner } from '../../widget/account/sign-in.ts';
import '../../widget/leagues/leagues.ts';
import { SlideboardElement } from '../../widget/tags/element.ts';

/** The widget's own league panel, alone. Fires `league` with each league that it creates. */
export class LeagueMaker extends SlideboardElement {
  protected override readonly isTranslated = false;

  protected renderView(): TemplateResult {
    const forward = ({ detail }: CustomEvent<League>): boolean =>
      this.dispatchEvent(new CustomEvent('league', { detail }));
    return html`${signedOutBanner}<slideboard-leagues @league-created=${forward}></slideboard-leagues>`;
  }
}
