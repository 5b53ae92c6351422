import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { ApiError } from '../../shared/client/error.ts';
import { LONGEST } from '../../shared/contract/edition-limits.ts';
import type { EditionChange, EditionSettings } from '../../shared/contract/editions.ts';
import { common } from '../../widget/strings/en/common.ts';
import { contest as contestWords } from '../../widget/strings/en/contest.ts';
import { result } from '../../widget/strings/en/result.ts';
import { onSubmit } from '../admin/controls.ts';
import { Mistake } from '../admin/errors.ts';
import { minutesOf, readTimeLimit, renderContestSettings } from './contest-settings.ts';
import { readColor, renderContrast } from './contrast.ts';
import { renderPlayLink } from './embedding.ts';
import { boardFields, fileButton, onValue, selectField, textField } from './fields.ts';
import { changesBetween, type Facts, renderChanges } from './meanwhile.ts';
import { FILE_RULE, makeLogo } from './picture-file.ts';
import type { EditorSession } from './session.ts';

const AUDIENCES = [
  ['anyone', 'Anyone who plays'],
  ['vouched', 'Only readers signed in on my site'],
] as const;

const NAME_AUDIENCES = [
  ['readers', 'Only readers signed in on my site'],
  ['public', 'Anyone'],
] as const;

const LANGUAGES = Object.entries({
  '': 'That of the page around it',
  ar: 'Arabic',
  zh: 'Chinese',
  en: 'English',
  fr: 'French',
  de: 'German',
  ja: 'Japanese',
  pt: 'Portuguese',
  es: 'Spanish',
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

/** By the names that `Edits` has for them. */
function factsOf({ look, ...settings }: EditionSettings): Facts {
  const labels = new Map<string, string>([...WORDINGS, ...CONTEST_WORDINGS]);
  const optionOf = (options: readonly (readonly [string, string])[], chosen: string): string =>
    new Map(options).get(chosen) ?? chosen;
  const wording = Object.entries(look.wording).map(([key, value]) => [
    `wording.${key}`,
    { label: labels.get(key) ?? `The text “${key}”`, value },
  ]);
  return {
    title: { label: 'Title', value: settings.title },
    timeZone: { label: 'Time zone', value: settings.timeZone },
    players: { label: 'Who is ranked', value: optionOf(AUDIENCES, settings.players) },
    names: { label: 'Who sees readers’ names', value: optionOf(NAME_AUDIENCES, settings.names) },
    width: { label: 'Columns', value: String(settings.width) },
    height: { label: 'Rows', value: String(settings.height) },
    difficulty: { label: 'Level', value: settings.difficulty },
    contest: { label: 'Contest', value: settings.contest ? 'on' : 'off' },
    minutes: { label: 'Time limit, in minutes', value: minutesOf(settings.timeLimitSeconds) },
    logo: { label: 'Logo', value: look.logo ? 'a new one' : '', identity: look.logo?.id },
    accent: { label: COLORS.accent, value: look.accent ?? '' },
    background: { label: COLORS.background, value: look.background ?? '' },
    lang: { label: 'Language', value: optionOf(LANGUAGES, look.lang ?? '') },
    ...Object.fromEntries(wording),
  };
}

function editedFields({ main, look, wording = {}, ...others }: Edits): string[] {
  return [
    ...Object.keys({ ...main, ...look, ...others }),
    ...Object.keys(wording).map((key) => `wording.${key}`),
  ];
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
  /** The settings that the edits were made to. */
  private seen: EditionSettings | undefined;
  /** What someone else has saved since, if that stopped a save. */
  private news: Facts = {};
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
      ${renderChanges('Someone has saved the settings meanwhile, with:', this.news, 'Your own changes are still here. Save again to put them in place of these, or discard them.')}
      <div class="row"><button class="primary">Save the settings</button>
        ${this.hasUnsaved ? html`<button type="button" @click=${() => this.forgetEdits()}>Discard my changes</button><span class="quiet">You have changes that are not saved.</span>` : ''}</div>
      ${renderPlayLink(settings)}
    </form>`;
  }

  private forgetEdits(): void {
    this.edits = {};
    this.seen = undefined;
    this.news = {};
    this.session.say(undefined);
  }

  private edit(edits: Edits): void {
    this.seen ??= this.session.settings;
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
        ${selectField('Who sees readers’ names', NAME_AUDIENCES, shown.names, (names) => set({ names: names as EditionSettings['names'] }))}
      </div>
      <datalist id="zones">${this.zones}</datalist>
      ${shown.players === 'vouched' ? html`<p class="quiet">Your site must then vouch for each reader, with the signing secret under Keys. ${shown.contest ? 'Others cannot play a contest.' : 'Others can play, unranked.'}</p>` : ''}
      <p class="quiet">${shown.names === 'public' ? 'The names that your site gives for its readers are open to anyone, with their results. Make sure that your readers have agreed.' : 'Your readers see each other under the names that your site gives for them. Anyone else sees made-up names.'}</p>
      <h3>The usual board</h3>
      ${boardFields(shown, set)}
      <p class="quiet">It applies from the next puzzle, and a planned day keeps its own board. To change today’s, plan it in the calendar.</p>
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
    const { edits, seen, session } = this;
    if (!seen) return 'You have changed nothing, so there is nothing to save.';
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
      logo: edits.logo && (await session.upload(edits.logo.file)).id,
    };
    const timeZone = edits.main?.timeZone && readZone(edits.main.timeZone);
    const others = Object.values(
      await this.send(seen, edits, { ...edits.main, timeZone, timeLimitSeconds, look }),
    );
    if (this.edits !== edits) {
      this.seen &&= session.settings;
      this.news = {};
      return 'Saved the settings, but not what you changed while they were being saved.';
    }
    this.forgetEdits();
    if (others.length === 0) return 'Saved the settings.';
    return `Saved the settings. What someone else changed meanwhile stays: ${others.map(({ label }) => label).join('; ')}.`;
  }

  /** If the settings have changed since `seen`, it saves only if the edits are to other fields, and gives those changes. */
  private async send(seen: EditionSettings, edits: Edits, change: EditionChange): Promise<Facts> {
    const { session } = this;
    // The server replaces the wording as a whole, and it may have texts that this page does not show.
    const texts = Object.entries({ ...seen.look.wording, ...edits.wording }).filter(([, text]) =>
      text.trim(),
    );
    const body = { ...change, look: { ...change.look, wording: edits.wording && Object.fromEntries(texts) } };
    try {
      await session.sendForSettings('PATCH', '', { query: { seen: seen.version }, body });
      return {};
    } catch (error) {
      if ((error as ApiError).status !== 409) throw error;
      const latest = await session.get<EditionSettings>('/settings');
      session.settings = latest;
      if (latest.version === seen.version) throw error;
      const changes = changesBetween(factsOf(seen), factsOf(latest));
      if (!editedFields(edits).some((name) => name in changes))
        return { ...changes, ...(await this.send(latest, edits, change)) };
      this.seen &&= latest;
      this.news = changes;
      throw error;
    }
  }
}
