import { html, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { getLeague } from '../../shared/client/calls/leagues.ts';
import type { ApiError } from '../../shared/client/error.ts';
import type { League } from '../../shared/contract/leagues.ts';
import { readId } from '../pasted.ts';
import { onSubmit } from './controls.ts';
import { Mistake } from './errors.ts';
import type { Session } from './session.ts';

/** The league whose id or link was typed. */
export function findLeague(session: Session, typed: string): Promise<League> {
  return getLeague(session, readId(typed, 'league')).catch((error: ApiError) => {
    throw error.status === 404 || error.status === 400
      ? new Mistake('No league has this id. A name will not do: paste the link that its players use.')
      : error;
  });
}

/** Finds a league, so that the operator sees which one it is before renaming it. */
export class Leagues {
  private league: League | undefined;

  constructor(private readonly session: Session) {}

  render(): TemplateResult {
    const { league, session } = this;
    const find = async (typed: string): Promise<undefined> => {
      this.league = undefined;
      this.league = await findLeague(session, typed);
    };
    return html`<section class="card">
        <h2>Leagues</h2>
        <form class="row" @submit=${onSubmit(({ id = '' }) => session.run(() => find(id)))}>
          <label class="grow">League's id or link<input name="id" autocomplete="off" autocapitalize="off" required></label>
          <button class="primary">Find</button>
        </form>
      </section>
      ${league && keyed(league.id, this.renderLeague(league))}`;
  }

  private renderLeague(league: League): TemplateResult {
    const { id, name } = league;
    return html`<section id="league" class="card">
      <h2><bdi>${name}</bdi></h2>
      <p class="quiet"><code>${id}</code> · <a href="/rankings?league=${id}" target="_blank">Its rankings, in a new tab</a></p>
      <form class="row" @submit=${onSubmit((fields) => this.rename(league, fields.name ?? ''))}>
        <label class="grow">League name<input name="name" dir="auto" autocomplete="off" required .value=${name}></label>
        <button>Rename the league</button>
      </form>
    </section>`;
  }

  private rename(league: League, name: string): void {
    if (name.trim() === league.name) this.session.say('That is already its name.');
    else {
      this.session.change(async () => {
        const renamed = await this.session.send<League>('PATCH', `/leagues/${league.id}`, { body: { name } });
        if (this.league === league) this.league = renamed;
        return html`Renamed <bdi>${league.name}</bdi> to <bdi>${renamed.name}</bdi>.`;
      });
    }
  }
}
