import { html, render } from 'lit';
import type { League } from '../../shared/contract/leagues.ts';
import { define } from '../../widget/core/define.ts';
import { IframeCode } from '../builder/iframe.ts';
import { LeagueMaker } from '../builder/league-maker.ts';
import { watchPicture } from '../builder/picture.ts';
import { enableCopyButtons } from '../copy.ts';
import { byId } from '../dom.ts';
import { bindSettings } from '../settings.ts';
import { makeSnippet, RESIZE_SCRIPT } from '../snippet.ts';

const FAULTS = {
  'unknown-league': 'No league has this id.',
  'unknown-edition': 'No edition has this id.',
  suspended: 'This edition is suspended.',
  'no-answer': 'The server did not answer. Try again.',
};

const form = byId<HTMLFormElement>('settings');
const link = byId<HTMLAnchorElement>('link');
const leagueField = byId<HTMLInputElement>('league');
const editionField = byId<HTMLInputElement>('edition');
const pictureField = byId<HTMLInputElement>('image');
const iframeLanguage = byId<HTMLSelectElement>('iframe-lang');
const resizing = byId<HTMLInputElement>('resize');
const iframe = new IframeCode(showIframe);
const checkPicture = watchPicture(pictureField, byId('image-fault'));

function playAddress(settings: Record<string, string>): string {
  const url = new URL('/play', location.origin);
  url.search = `${new URLSearchParams(settings)}`;
  return url.href;
}

function showIframe(): void {
  const { answer } = iframe;
  let text = 'Loading…';
  if (answer?.fault) text = `There is no code yet. ${FAULTS[answer.fault]}`;
  else if (answer) text = resizing.checked ? `${answer.html}\n${RESIZE_SCRIPT}` : answer.html;
  byId('iframe').textContent = text;
  const fault = answer?.fault;
  byId('league-fault').textContent = fault === 'unknown-league' ? FAULTS[fault] : '';
  byId('edition-fault').textContent =
    fault === 'unknown-edition' || fault === 'suspended' ? FAULTS[fault] : '';
}

function show(settings: URLSearchParams): void {
  const chosen = Object.fromEntries(settings);
  link.href = link.textContent = playAddress(chosen);
  byId('snippet').textContent = makeSnippet(settings);
  checkPicture();
  // A frame cannot read the language of the page around it, so its code names one, unless an edition does.
  const hasLanguage = settings.has('lang') || settings.has('edition');
  byId('iframe-language').hidden = hasLanguage;
  iframe.load(playAddress(hasLanguage ? chosen : { ...chosen, lang: iframeLanguage.value }));
  // An edition has one puzzle a day.
  byId('level').hidden = settings.has('edition');
  showIframe();
  render(
    html`<slideboard-league-maker api=${location.origin} .edition=${chosen.edition} @league=${useLeague} @revised=${refreshTitle}></slideboard-league-maker>`,
    byId('leagues'),
  );
}

/** Why the code with this id must not be copied. A picture that did not load here may load on the owner's site. */
async function findFault(id: string): Promise<string | undefined> {
  applySettings();
  if (!pictureField.validity.valid) return 'The picture’s address is not whole.';
  if (id !== 'iframe' && !`${leagueField.value}${editionField.value}`.trim()) return undefined;
  const { fault } = await iframe.settled();
  return fault && FAULTS[fault];
}

function useLeague({ detail }: CustomEvent<League>): void {
  leagueField.value = detail.id;
  applySettings();
}

/** The iframe's title holds the league's name. */
function refreshTitle(): void {
  if (leagueField.value) iframe.reload();
}

define('slideboard-league-maker', LeagueMaker);
iframeLanguage.append(
  ...[...byId<HTMLSelectElement>('lang').options].slice(1).map((option) => option.cloneNode(true)),
);
// The builder is in English, but the owner's page is most likely in the language that they read this site in.
iframeLanguage.value = byId('preview-page').lang = document.documentElement.lang;
const applySettings = bindSettings(form, byId('preview'), show);
byId('iframe-options').addEventListener('change', applySettings);
enableCopyButtons(findFault);
