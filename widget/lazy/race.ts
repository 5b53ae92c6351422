import { html, type TemplateResult } from 'lit';

/** `<slideboard-race>`. */
export default class Race {
  render(): TemplateResult {
    return html`<header part="header"><h2>Race</h2></header>`;
  }
}
