import { html, render } from 'lit';
import type { League } from '../../shared/contract/leagues.ts';
import { define } from '../../widget/core/define.ts';
import { LeagueMaker } from '../builder/league-maker.ts';
import { enableCopyButtons } from '../copy.ts';
import { byId } from '../dom.ts';
import { bindSettings } from '../settings.ts';
import { makeSnippet } from '../snippet.ts';

const form = byId<HTMLFormElement>('settings');
const link = byId<HTMLAnchorElement>('link');
let framed: string | undefined;

/** The iframe is the one that oEmbed gives, which also tells whether the league exists. */
async function showIframe(url: string): Promise<void> {
  if (url === framed) return;
  framed = url;
  const response = await fetch(`/oembed?${new URLSearchParams({ url })}`).catch(() => undefined);
  const reply: { html?: string } | undefined = await response?.json().catch(() => undefined);
  if (url !== framed) return;
  const fault = response?.status === 404 ? 'No league has this id.' : '';
  if (!reply?.html && !fault) framed = undefined;
  byId('league-fault').textContent = fault;
  byId('iframe').textContent = reply?.html ?? (fault || 'The server did not answer. Reload to try again.');
}

function show(settings: URLSearchParams): void {
  const url = new URL('/play', location.origin);
  url.search = `${settings}`;
  link.href = link.textContent = url.href;
  byId('snippet').textContent = makeSnippet(settings);
  byId('image-fault').textContent = byId<HTMLInputElement>('image').validity.valid
    ? ''
    : 'Give the whole address, beginning with https://.';
  showIframe(url.href);
}

function useLeague({ detail }: CustomEvent<League>): void {
  byId<HTMLInputElement>('league').value = detail.id;
  form.dispatchEvent(new Event('change'));
}

define('slideboard-league-maker', LeagueMaker);
render(
  html`<slideboard-league-maker api=${location.origin} @league=${useLeague}></slideboard-league-maker>`,
  byId('leagues'),
);
bindSettings(form, byId('preview'), show);
enableCopyButtons();
