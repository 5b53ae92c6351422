import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { LONGEST } from '../../shared/contract/edition-limits.ts';
import type { EditionChange, EditionSettings } from '../../shared/contract/editions.ts';
import { common } from '../../widget/strings/en/common.ts';
import { contest as contestWords } from '../../widget/strings/en/contest.ts';
import { result } from '../../widget/strings/en/result.ts';
import { onSubmit } from '../admin/controls.ts';
import { Mistake } from '../admin/errors.ts';
import { readTimeLimit, renderContestSettings } from './contest-settings.ts';
import { readColor, renderContrast } from './contrast.ts';
import { renderPlayLink } from './embedding.ts';
import { boardFields, fileButton, onValue, selectField, textField } from './fields.ts';
import { FILE_RULE, makeLogo } from './picture-file.ts';
import type { EditorSession } from './session.ts';

const AUDIENCES = [
  ['anyone', 'Anyone who plays'],
  ['vouched', 'Only readers signed in on my site'],
] as const;

const LANGUAGES = Object.entries({
  '': 'That of the page around it',
  ...{ ar: 'Arabic', zh: 'Chinese', en: 'English', fr: 'French' },
  ...{ de: 'German', ja: 'Japanese', pt: 'Portuguese', es: 'Spanish' },
});

const USUAL_WORDS = { ...common, ...result, ...contestWords };
const WORDINGS: [key: keyof typeof USUAL_WORDS, label: string][] = [
  ['ready', 'Greeting before the game'],
  ['goal', 'Instructions'],
  ['start', 'Button that starts the game'],
  ['congratulations', 'Praise for a solve'],
  ['share', 'Button that shares a result'],
  ['nextPuzzle', 'Words before the countdown'],
];

const CONTEST_WORDINGS: typeof WORDINGS = [
  ['contestDraw', 'The prize, in a contest’s rules'],
  ['drawWon', 'To the draw’s winner, such as how to claim'],
];

const COLORS = { accent: 'Button colour', background: 'Background colour' };
type ColorName = keyof typeof COLORS;

/** What the editor has changed and not saved. Only that is sent, so a colleague's other changes stay. */
interface Edits {
  main?: Omit<EditionChange, 'look'>;
  /** The time limit, as it was typed. */
  minutes?: string;
  look?: Partial<Record<ColorName | 'lang', string>>;
  wording?: Record<string, string>;
  logo?: { file: Blob; url: string } | null;
}

function checkColor(name: ColorName, typed: string | undefined): string | null | undefined {
  if (typed === undefined) return undefined;
  const color = typed.trim() ? readColor(typed) : null;
  if (color === undefined)
    throw new Mistake(`The ${COLORS[name].toLowerCase()} must be written like #b4360b, or left empty.`);
  return color;
}

/** The zone for a city's name, such as London. Anything else is left for the server to judge. */
function readZone(typed: string): string {
  const city = `/${typed.trim().replaceAll(' ', '_').toLowerCase()}`;
  return Intl.supportedValuesOf('timeZone').find((zone) => zone.toLowerCase().endsWith(city)) ?? typed;
}

/** The edition's settings and its look. */
export class Settings {
  private edits: Edits = {};
  private readonly zones = Intl.supportedValuesOf('timeZone').map(
    (zone) => html`<option value=${zone}></option>`,
  );

  constructor(private readonly session: EditorSession) {}

  get hasUnsaved(): boolean {
    return Object.keys(this.edits).length > 0;
  }

  render(settings: EditionSettings): TemplateResult {
    return html`<form @submit=${onSubmit(() => this.session.change(() => this.save()))}>
      ${this.renderPuzzle(settings)}${this.renderContest(settings)}${this.renderLook(settings)}${this.renderWording(settings)}
      <div class="row"><button class="primary">Save the settings</button>
        ${this.hasUnsaved ? html`<span class="quiet">You have changes that are not saved.</span>` : ''}</div>
      ${renderPlayLink(settings)}
    </form>`;
  }

  private edit(edits: Edits): void {
    this.edits = { ...this.edits, ...edits };
    this.session.host.requestUpdate();
  }

  private renderPuzzle(saved: EditionSettings): TemplateResult {
    const shown = { ...saved, ...this.edits.main } as EditionSettings;
    const set = (main: Edits['main']): void => this.edit({ main: { ...this.edits.main, ...main } });
    return html`<section class="card"><h2>The puzzle</h2>
      <div class="columns">
        ${textField('Title', shown.title, (title) => set({ title }), { longest: LONGEST.title, required: true })}
        ${textField('Time zone', shown.timeZone, (timeZone) => set({ timeZone }), { list: 'zones', required: true })}
        ${selectField('Who is ranked', AUDIENCES, shown.players, (players) => set({ players: players as EditionSettings['players'] }))}
      </div>
      <datalist id="zones">${this.zones}</datalist>
      ${shown.players === 'vouched' ? html`<p class="quiet">Your site must then vouch for each reader, with the signing secret under Keys. ${shown.contest ? 'Others cannot play a contest.' : 'Others can play, unranked.'}</p>` : ''}
      <h3>The usual board</h3>
      ${boardFields(shown, set)}
      <p class="quiet">The board and the time zone apply from the next puzzle that nobody has opened. A planned day keeps its own board.</p>
    </section>`;
  }

  private renderContest(saved: EditionSettings): TemplateResult {
    return renderContestSettings({
      shown: { ...saved, ...this.edits.main } as EditionSettings,
      minutes: this.edits.minutes,
      setContest: (contest) => this.edit({ main: { ...this.edits.main, contest } }),
      setMinutes: (minutes) => this.edit({ minutes }),
    });
  }

  private renderLook({ look }: EditionSettings): TemplateResult {
    const logo = this.edits.logo === undefined ? look.logo : this.edits.logo;
    const typed = (name: ColorName): string => this.edits.look?.[name] ?? look[name] ?? '';
    const colorField = (name: ColorName): TemplateResult => {
      const set = (color: string): void => this.edit({ look: { ...this.edits.look, [name]: color } });
      return html`<div class="color">${textField(COLORS[name], typed(name), set, { placeholder: 'The usual one' })}
        <input type="color" aria-label="Pick the ${COLORS[name].toLowerCase()}" .value=${live(readColor(typed(name)) ?? '#808080')} @input=${onValue(set)}></div>`;
    };
    const takeLogo = (chosen: File): Promise<void> =>
      this.session.run(async () => {
        const file = await makeLogo(chosen);
        this.edit({ logo: { file, url: URL.createObjectURL(file) } });
        return undefined;
      });
    return html`<section class="card"><h2>The look</h2>
      <div class="row">${logo && html`<img class="logo" src=${logo.url} alt="Your logo">`}
        ${fileButton(logo ? 'Choose another logo' : 'Choose a logo', takeLogo)}
        ${logo && html`<button type="button" @click=${() => this.edit({ logo: null })}>No logo</button>`}
        <span class="quiet">${FILE_RULE}.</span></div>
      <div class="columns">${colorField('accent')}${colorField('background')}</div>
      ${renderContrast(readColor(typed('accent')), readColor(typed('background')))}
    </section>`;
  }

  private renderWording({ look, contest }: EditionSettings): TemplateResult {
    const fields = [...WORDINGS, ...((this.edits.main?.contest ?? contest) ? CONTEST_WORDINGS : [])];
    const wording = { ...look.wording, ...this.edits.wording };
    const lang = this.edits.look?.lang ?? look.lang ?? '';
    const languages = LANGUAGES.some(([code]) => code === lang)
      ? LANGUAGES
      : [...LANGUAGES, [lang, lang] as const];
    return html`<section class="card"><h2>Language and wording</h2>
      <div class="columns">
        ${selectField('Language', languages, lang, (code) => this.edit({ look: { ...this.edits.look, lang: code } }))}
        ${fields.map(([key, label]) =>
          textField(
            label,
            wording[key] ?? '',
            (text) => this.edit({ wording: { ...this.edits.wording, [key]: text } }),
            {
              longest: LONGEST.wording,
              placeholder: USUAL_WORDS[key],
            },
          ),
        )}
      </div>
      <p class="quiet">An empty field keeps the usual words, in the language that you chose.</p>
    </section>`;
  }

  private async save(): Promise<string> {
    const { edits, session } = this;
    if (!this.hasUnsaved) return 'You have changed nothing, so there is nothing to save.';
    if (edits.main?.title?.trim() === '') throw new Mistake('The title must not be empty.');
    const { contest, players } = { ...session.settings, ...edits.main };
    if (contest && players !== 'vouched')
      throw new Mistake(
        'A contest ranks only readers signed in on your site. Change who is ranked, or turn the contest off.',
      );
    const timeLimitSeconds = edits.minutes === undefined ? undefined : readTimeLimit(edits.minutes);
    const look = {
      accent: checkColor('accent', edits.look?.accent),
      background: checkColor('background', edits.look?.background),
      lang: edits.look?.lang === '' ? null : edits.look?.lang,
      wording: edits.wording && (await this.mergeWording(edits.wording)),
      logo: edits.logo && (await session.upload(edits.logo.file)).id,
    };
    const timeZone = edits.main?.timeZone && readZone(edits.main.timeZone);
    await session.sendForSettings('PATCH', '', { body: { ...edits.main, timeZone, timeLimitSeconds, look } });
    if (this.edits !== edits)
      return 'Saved the settings, but not what you changed while they were being saved.';
    this.edits = {};
    return 'Saved the settings.';
  }

  /** The server replaces the wording as a whole, and it may have texts that this page does not show. */
  private async mergeWording(changed: Record<string, string>): Promise<Record<string, string>> {
    const { look } = await this.session.get<EditionSettings>('/settings');
    return Object.fromEntries(
      Object.entries({ ...look.wording, ...changed }).filter(([, text]) => text.trim()),
    );
  }
}
