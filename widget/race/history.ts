import { html, type TemplateResult } from 'lit';
import { getRaces } from '../../shared/client/calls/races.ts';
import type { PastRace } from '../../shared/contract/races.ts';
import { formatDate } from '../core/dates.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Paged } from '../core/paged.ts';
import { RaceReplay, replayButton } from './replay.ts';
import { describeOutcome } from './standings.ts';
import { wordsOf } from './words.ts';

const ROWS = 5;

/** The player's past races, each with its replay. */
export class History {
  private readonly races: Paged<PastRace>;
  private readonly replay: RaceReplay;

  constructor(private readonly host: SlideboardElement) {
    this.races = new Paged(host);
    this.replay = new RaceReplay(host);
  }

  renderReplay(): unknown {
    return this.replay.render();
  }

  render(): unknown {
    const { server } = this.host;
    const player = server.player?.id;
    if (!player) return '';
    return this.races.render(
      server.api + player,
      async (cursor) => {
        try {
          const { races, next } = await getRaces(server, player, { limit: ROWS, cursor });
          return { items: races, next };
        } catch (error) {
          // That races are off is said where the player tries to start one.
          if (Object(error).code === 'switched_off') return { items: [], next: null };
          throw error;
        }
      },
      (races) => (races.length > 0 ? this.renderTable(races, player) : ''),
    );
  }

  private renderTable(races: PastRace[], player: string): TemplateResult {
    const { host } = this;
    const t = wordsOf(host);
    const row = (race: PastRace): TemplateResult => {
      const date = formatDate(race.date, host.locale, { month: 'short', day: 'numeric' });
      return html`<tr>
        <td class="who">${date} · ${race.width}×${race.height}</td>
        <td class="value">${race.status === 'finished' ? `${race.rank} / ${race.racers}` : '–'}</td>
        <td class="value time">${describeOutcome(host, race)}</td>
        <td class="value tool">${replayButton(t('replayRace', { date }), () => this.replay.open(race.id, player))}</td>
      </tr>`;
    };
    return html`<section aria-label=${t('yourRaces')}><h3>${t('yourRaces')}</h3>
      <table><thead><tr>
        <th scope="col">${t('pastRace')}</th><th scope="col" class="value">${t('rank')}</th>
        <th scope="col" class="value">${t('time')}</th><td class="tool"></td>
      </tr></thead><tbody>${races.map(row)}</tbody></table></section>`;
  }
}
