// The two panels that take a league's link: its renaming, and the export of a ranking.
import { html, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { getLeague } from '../../../shared/client/calls/leagues.ts';
import type { ApiError } from '../../../shared/client/error.ts';
import type { Editions } from '../../../shared/contract/editions.ts';
import type { League } from '../../../shared/contract/leagues.ts';
import { readId } from '../../pasted.ts';
import { codeField, type Fields, LEVELS, type Options, onSubmit, selectField } from '../controls.ts';
import { Panel } from '../panel.ts';
import { SERVER } from '../session.ts';

const PERIODS = {
  daily: 'A day',
  weekly: 'A week',
  monthly: 'A month',
  'all-time': 'All time',
  rating: 'Rating',
};
const ORDERS = { moves: 'Fewest moves', time: 'Fastest' };

function findLeague(typed: string): Promise<League> {
  return getLeague(SERVER, readId(typed, 'league')).catch((error: ApiError) => {
    if (error.status !== 404 && error.status !== 400) throw error;
    throw new Error('No league has this id. A name will not do: paste the link that its players use.');
  });
}

/** Finds a league, so that the operator sees which one it is before renaming it. */
export class Leagues extends Panel {
  @state() private league: League | undefined;

  protected override render(): TemplateResult {
    const { league, session } = this;
    const find = async (typed: string): Promise<undefined> => {
      this.league = undefined;
      this.league = await findLeague(typed);
    };
    return html`<section class="card"><h2>Find a league</h2>
        <form class="row" @submit=${onSubmit(({ id = '' }) => session.run(() => find(id)))}>
          ${codeField("League's id or link", 'id')}<button class="primary">Find</button>
        </form>
      </section>
      ${league && keyed(league.id, this.renderLeague(league))}`;
  }

  private renderLeague({ id, name }: League): TemplateResult {
    const rename = onSubmit((body) =>
      this.session.change(async () => {
        if (body.name?.trim() === name) return 'That is already its name.';
        this.league = await this.scope.send<League>('PATCH', `/leagues/${id}`, { body });
        return html`Renamed <bdi>${name}</bdi> to <bdi>${this.league.name}</bdi>.`;
      }),
    );
    return html`<section id="league" class="card"><h2><bdi>${name}</bdi></h2>
      <p class="quiet"><code>${id}</code> · <a href="/rankings?league=${id}" target="_blank">Its rankings, in a new tab</a></p>
      <form class="row" @submit=${rename}>
        <label class="grow wide">League name<input name="name" dir="auto" autocomplete="off" required .value=${name}></label>
        <button>Rename the league</button>
      </form>
    </section>`;
  }
}

/** Downloads any ranking as CSV. */
export class RankingExport extends Panel {
  @state() private choice = { edition: '', period: 'daily', difficulty: 'normal', by: 'moves' };
  private readonly editions = this.load(
    () => [],
    () => this.scope.get<Editions>('/editions'),
  );

  protected override render(): TemplateResult {
    const { edition, period } = this.choice;
    const set = (name: string) => (value: string) => {
      this.choice = { ...this.choice, [name]: value };
    };
    const field = (label: string, name: keyof RankingExport['choice'], options: Options): TemplateResult =>
      selectField(label, options, this.choice[name], set(name));
    return html`<form class="card" @submit=${onSubmit((fields) => this.save(fields))}><h2>Export a ranking</h2>
      <div class="columns">
        ${this.editionField(this.editions, edition, set('edition'))}${field('Period', 'period', PERIODS)}
        ${period === 'daily' && !edition ? field('Level', 'difficulty', LEVELS) : ''}
        ${period === 'daily' ? field('Order', 'by', ORDERS) : ''}
        ${period === 'all-time' ? '' : html`<label>A day in the period<input type="date" name="date" max="9999-12-31"></label>`}
        ${codeField('Only this league', 'league', { isOptional: true, hint: 'Its id or link' })}
      </div>
      <p class="quiet">With no day it is today's, and with no league it is everyone's.</p>
      <p><button class="primary">Download CSV</button></p>
    </form>`;
  }

  private save({ date, league = '' }: Fields): Promise<void> {
    const { period, edition, ...order } = this.choice;
    return this.saveCsv('player', async () =>
      this.scope.getCsv(`/rankings/${period}/csv`, {
        ...order,
        edition: edition || undefined,
        date: date || undefined,
        league: league.trim() ? (await findLeague(league)).id : undefined,
      }),
    );
  }
}
