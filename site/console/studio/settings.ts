import { html, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { ApiError } from '../../../shared/client/error.ts';
import type { Days, EditionSettings, Look, StoredPicture } from '../../../shared/contract/editions.ts';
import { button } from '../../../widget/core/controls.ts';
import { checkField, onSubmit, onValue, selectField, textField, warning } from '../controls.ts';
import { Panel } from '../panel.ts';
import { examineLogo, readColor, renderContrast } from './contrast.ts';
import { renderPlayLink } from './embedding.ts';
import { nameFirstUnopened } from './first-change.ts';
import { renderLookPreview } from './look-preview.ts';
import { changesBetween, type Facts, renderChanges } from './meanwhile.ts';
import { FILE_RULE, fileButton, makeLogo } from './picture.ts';
import { factsOf, fieldOf, makeChange, type Values, valuesOf, wordingOf } from './setting-fields.ts';

const ZONES = Intl.supportedValuesOf('timeZone').map((zone) => html`<option value=${zone}></option>`);
const TEXTS = ['ready', 'goal', 'start', 'congratulations', 'share', 'nextPuzzle'];
const CONTEST_TEXTS = ['contestDraw', 'contestPrize', 'drawWon'];
/** A day's puzzle is made from these, and keeps them. */
const PUZZLE_FIELDS = ['width', 'height', 'difficulty', 'contest', 'minutes'];

/** The edition's settings and its look. */
export class Settings extends Panel {
  /** What the editor has changed and not saved. */
  @state() private edits: Values = {};
  /** The file behind `edits.logo`. */
  private logoFile: Blob | undefined;
  /** The settings that the edits were made to. */
  private seen: EditionSettings | undefined;
  /** What someone else has saved since, if that stopped a save. */
  private news: Facts = {};

  private readonly logoFacts = this.load(
    () => (this.shown.logo ? [this.shown.logo] : undefined),
    ([src]) => examineLogo(src),
  );

  override get hasUnsaved(): boolean {
    return !!this.seen;
  }

  private get shown(): Values {
    return { ...valuesOf(this.settings), ...this.edits };
  }

  protected override render(): TemplateResult {
    const { players, names, contest } = this.shown;
    const isContest = contest === 'on';
    const fields = (...all: string[]): TemplateResult[] => all.map((name) => this.renderField(name));
    const texts = [...TEXTS, ...(isContest ? CONTEST_TEXTS : [])].map((key) => `wording.${key}`);
    return html`<form @submit=${onSubmit(() => this.session.change(() => this.save()))}>
      <section class="card"><h2>The puzzle</h2>
        <div class="columns wide">${fields('title', 'timeZone', 'players', 'names')}</div>
        <datalist id="zones">${ZONES}</datalist>
        ${players === 'vouched' ? html`<p class="quiet">Your site must then vouch for each reader, with the signing secret under Keys. ${isContest ? 'Others cannot play a contest.' : 'Others can play, unranked.'}</p>` : ''}
        <p class="quiet">${names === 'public' ? 'The names that your site gives for its readers are open to anyone, with their results. Make sure that your readers have agreed.' : 'Your readers see each other under the names that your site gives for them. Anyone else sees made-up names.'}</p>
        <h3>The usual board</h3>
        <div class="three">${fields('width', 'height', 'difficulty')}</div>
        <p class="quiet">It applies from the next puzzle that nobody has opened, not even you. A planned day keeps its own board.</p>
      </section>
      <section class="card"><h2>Contest</h2>
        ${checkField('Make each day a contest', isContest, (isOn) => this.edit('contest', isOn ? 'on' : 'off'))}
        <p class="quiet">A reader sees the tiles only after pressing Start, and has one try with no help. The fewest moves win,
          then the shortest time. Everyone who is ranked also enters a draw. A program can find the fewest moves but gains
          nothing in the draw, so give a prize by the draw.</p>
        ${warning(isContest && players !== 'vouched', 'A contest needs “Only readers signed in on my site” under “Who is ranked”. Otherwise, anyone could enter many times.')}
        <div class="short">${fields('minutes')}</div>
        <p class="quiet">It runs from Start, and nothing pauses it. A later solve keeps the reader’s streak, but is not ranked.
          Both settings apply from the next puzzle that nobody has opened.</p>
      </section>
      ${this.renderLook()}
      <section class="card"><h2>Language and wording</h2>
        <div class="columns wide">${fields('lang', ...texts)}</div>
        <p class="quiet">An empty field keeps the usual words, in the language that you chose.</p>
      </section>
      ${renderChanges('the settings', this.news, 'Your own changes are still here. Save again to put them in place of these, or discard them.')}
      <div class="row"><button class="primary">Save the settings</button>
        ${this.seen && html`${button('Discard my changes', () => this.forgetEdits())}<span class="quiet">You have changes that are not saved.</span>`}</div>
      ${renderPlayLink(this.settings)}
    </form>`;
  }

  private renderField(name: string): TemplateResult {
    const { label, options, ...rules } = fieldOf(name);
    const value = this.shown[name] ?? '';
    const set = (typed: string): void => this.edit(name, typed);
    if (!options) return textField(label, value, set, rules);
    // A program may have chosen a language that is not in the list.
    return selectField(label, value in options ? options : { ...options, [value]: value }, value, set);
  }

  private renderLook(): TemplateResult {
    const { shown } = this;
    const colorField = (name: string): TemplateResult => html`<div class="color">${this.renderField(name)}
      <input type="color" aria-label="Pick the ${fieldOf(name).label.toLowerCase()}"
        .value=${live(readColor(shown[name]) ?? '#808080')} @input=${onValue((color) => this.edit(name, color))}></div>`;
    const takeLogo = (file: File): Promise<void> =>
      this.session.run(async (): Promise<undefined> => {
        this.logoFile = await makeLogo(file);
        this.edit('logo', URL.createObjectURL(this.logoFile));
      });
    const look: Look = {
      logo: shown.logo ? { id: '', url: shown.logo } : null,
      accent: readColor(shown.accent) ?? null,
      background: readColor(shown.background) ?? null,
      lang: shown.lang || null,
      wording: wordingOf(shown),
    };
    return html`<section class="card"><h2>The look</h2>
      <div class="row">${shown.logo && html`<img class="logo" src=${shown.logo} alt="Your logo">`}
        ${fileButton(shown.logo ? 'Choose another logo' : 'Choose a logo', takeLogo)}
        ${shown.logo && button('No logo', () => this.edit('logo', ''))}<span class="quiet">${FILE_RULE}.</span></div>
      <div class="columns">${colorField('accent')}${colorField('background')}</div>
      ${renderContrast(look, this.logoFacts.value)}
      ${renderLookPreview({ title: shown.title ?? '', look })}
    </section>`;
  }

  private edit(name: string, value: string): void {
    this.seen ??= this.settings;
    this.edits = { ...this.edits, [name]: value };
  }

  private forgetEdits(): void {
    [this.edits, this.seen, this.news] = [{}, undefined, {}];
    this.session.say(undefined);
  }

  private async save(): Promise<string> {
    const { edits, seen, shown, scope } = this;
    if (!seen) return 'You have changed nothing, so there is nothing to save.';
    if (shown.contest === 'on' && shown.players !== 'vouched')
      throw new Error(
        'A contest ranks only readers signed in on your site. Change who is ranked, or turn the contest off.',
      );
    const logo =
      edits.logo && (await scope.send<StoredPicture>('POST', '/pictures', { body: this.logoFile })).id;
    const others = Object.keys(await this.send(seen, logo ? { ...edits, logo } : edits));
    const start = PUZZLE_FIELDS.some((name) => name in edits) ? await this.describeStart() : '';
    if (this.edits !== edits) {
      [this.seen, this.news] = [this.seen && this.settings, {}];
      return `Saved the settings, but not what you changed while they were being saved.${start}`;
    }
    this.forgetEdits();
    if (others.length === 0) return `Saved the settings.${start}`;
    return `Saved the settings.${start} What was changed meanwhile stays: ${others.join('; ')}.`;
  }

  /** The settings are saved by now, so a failure to read the calendar is no failure of the save. */
  private async describeStart(): Promise<string> {
    const day = await this.scope
      .get<Days>('/days')
      .then(nameFirstUnopened, () => 'the next puzzle that nobody has opened');
    return ` A change to the board or the contest applies from ${day}.`;
  }

  /** If the settings have changed since `seen`, it saves only if the edits are to other fields, and gives those changes. */
  private async send(seen: EditionSettings, edits: Values): Promise<Facts> {
    const { scope } = this;
    const call = { query: { seen: seen.version }, body: makeChange(edits, seen) };
    try {
      scope.settings.take(await scope.send('PATCH', '', call));
      return {};
    } catch (error) {
      if ((error as ApiError).status !== 409) throw error;
      const latest = await scope.get<EditionSettings>('/settings');
      scope.settings.take(latest);
      if (latest.version === seen.version) throw error;
      const changes = changesBetween(factsOf(seen), factsOf(latest));
      if (!Object.keys(edits).some((name) => fieldOf(name).label in changes))
        return { ...changes, ...(await this.send(latest, edits)) };
      [this.seen, this.news] = [this.seen && latest, changes];
      throw error;
    }
  }
}
