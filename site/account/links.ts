import { html, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { encode } from 'uqr';
import { createLink } from '../../shared/client/calls/sign-in.ts';
import { Alarm } from '../../widget/core/alarm.ts';
import { button } from '../../widget/core/controls.ts';
import { define } from '../../widget/core/define.ts';
import { View } from '../../widget/core/view.ts';
import { Actions } from '../../widget/forms/actions.ts';
import { signIn as strings } from '../../widget/strings/en/signIn.ts';

function qrCode(text: string, label: string): TemplateResult {
  const { data, size } = encode(text, { border: 4 });
  const squares = data.flatMap((row, y) => row.flatMap((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : [])));
  return html`<svg class="qr" viewBox="0 0 ${size} ${size}" role="img" aria-label=${label}><path d=${squares.join('')}></path></svg>`;
}

/** Makes a link for another device, or a code for a site where no window can open. Either goes once it has expired. */
class LinksView extends View {
  @state() private link?: { code: string; playOnly: boolean; until: number };

  private readonly actions = new Actions(this);

  constructor() {
    super();
    new Alarm(
      this,
      () => this.link?.until,
      () => {
        this.link = undefined;
      },
    );
  }

  protected override render(): TemplateResult {
    const t = this.words(strings);
    const make = (playOnly: boolean) => (): Promise<void> =>
      this.actions.run('link', async () => {
        const { code, expiresAt } = await this.store.call(createLink, { playOnly });
        this.link = { code, playOnly, until: this.store.localTime(expiresAt) };
        await this.updateComplete;
        this.querySelector('.box')?.scrollIntoView({ block: 'nearest' });
      });
    return html`<div class="box">
      <h3>${t('playElsewhere')}</h3>
      <div class="row">${button(t('linkForDevice'), make(false))}${button(t('codeForSite'), make(true))}</div>
      ${this.link && this.renderLink(this.link.code, this.link.playOnly)}
      ${this.actions.renderOutcome('link')}
    </div>`;
  }

  private renderLink(code: string, playOnly: boolean): TemplateResult {
    const t = this.words(strings);
    const text = playOnly ? code : `${location.origin}/account#link=${code}`;
    return html`<p class="quiet" role="status">${t(playOnly ? 'codeForSiteHelp' : 'linkHelp')}</p>
      ${playOnly ? '' : qrCode(text, t('qrCode'))}
      <div class="row spread"><code class="one-use">${text}</code>${this.actions.renderCopy('link', text)}</div>`;
  }
}

define('slideboard-links', LinksView);
