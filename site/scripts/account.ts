import { html, render, type TemplateResult } from 'lit';
import { define } from '../../widget/core/define.ts';
import { SlideboardElement } from '../../widget/tags/element.ts';
import '../account/page.ts';
import { byId } from '../dom.ts';

class AccountPage extends SlideboardElement {
  protected renderView(): TemplateResult {
    return html`<slideboard-account-page-view></slideboard-account-page-view>`;
  }
}

define('slideboard-account-page', AccountPage);
// As a popup it is about one thing, and has no use for the site's menu.
document.documentElement.classList.toggle('popup', new URLSearchParams(location.search).has('intent'));
render(html`<slideboard-account-page api=${location.origin}></slideboard-account-page>`, byId('account'));
