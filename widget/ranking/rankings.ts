import { html, type TemplateResult } from 'lit';
import { getLeague, joinLeague } from '../../shared/client/calls/leagues.ts';
import { getPuzzle, getSolve } from '../../shared/client/calls/puzzles.ts';
import { getRanking } from '../../shared/client/calls/rankings.ts';
import type { League } from '../../shared/contract/leagues.ts';
import type { RankingQuery } from '../../shared/contract/rankings.ts';
import type { Score, Solve } from '../../shared/contract/scores.ts';
import { button, choices } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Actions } from '../core/forms.ts';
import { Lazy } from '../core/lazy.ts';
import { Remote } from '../core/remote.ts';
import { forms } from '../strings/en/forms.ts';
import { ranking } from '../strings/en/ranking.ts';
import { RankingView, type Tab } from './ranking.ts';

const strings = { ...ranking, ...forms };

interface Props extends Pick<RankingQuery, 'difficulty' | 'date'> {
  /** The player's latest score on this puzzle. */
  score?: Score | undefined;
  /** Shows this ranking alone, with no choice of another. */
  only?: Tab | undefined;
  size?: number | undefined;
}

/** The rankings that an element offers: its league's and everyone's, by period, and the replays of their rows. */
export class RankingsView {
  private everyone = false;
  private joins = 0;
  private watched: { puzzle: string; player: string } | undefined;
  private readonly table: RankingView;
  private readonly actions: Actions;
  private readonly league: Remote<League>;
  private readonly canJoin: Remote<boolean>;
  private readonly closed: Remote<boolean>;
  private readonly solve: Remote<Solve>;
  private readonly replay: Lazy<InstanceType<typeof import('../lazy/replay.ts').default>>;

  constructor(private readonly host: SlideboardElement) {
    this.table = new RankingView(host);
    this.actions = new Actions(host, ({ temporary }) =>
      temporary ? undefined : host.words(strings)('joinRefused'),
    );
    this.league = new Remote(host);
    this.canJoin = new Remote(host);
    this.closed = new Remote(host);
    this.solve = new Remote(host);
    this.replay = new Lazy(host, 'replay', () => import('../lazy/replay.ts'));
  }

  render({ score, only, size, ...puzzle }: Props): unknown {
    const { host, table } = this;
    const { server } = host;
    if (this.watched) return this.renderReplay(this.watched);
    const id = host.option('league');
    const league = id ? this.league.get(server.api + id, () => getLeague(server, id)) : undefined;
    // A league that does not exist leaves everyone's rankings, unless it alone was asked for.
    if (id && !league && (only || !this.league.error || this.league.error.temporary))
      return this.league.renderBox();
    const shown = this.everyone ? undefined : league?.id;
    // A solve in another widget or tab changes the rankings too.
    const results = server.store.keys('result:').map((key) => server.store.get(key));
    const version = JSON.stringify([results, this.joins]);
    return html`${league && !only ? this.renderScopes(league) : ''}
      ${only ? '' : table.renderTabs()}
      ${shown && !score?.league ? this.renderJoin(shown, puzzle, version) : ''}
      ${table.render({ ...puzzle, size, league: shown, version, watch: (player, ranking) => this.opener(ranking, player) }, only)}`;
  }

  private renderScopes({ name }: League): TemplateResult {
    const t = this.host.words(strings);
    const label = (everyone: boolean): unknown => (everyone ? t('everyone') : html`<bdi>${name}</bdi>`);
    return choices(t('rankingScope'), [false, true], this.everyone, label, (everyone) => {
      this.everyone = everyone;
      this.host.refresh();
    });
  }

  /** For a player who has solved today's puzzle, but not in this league. */
  private renderJoin(league: string, puzzle: RankingQuery, version: string): unknown {
    const { server } = this.host;
    const around = server.player?.id;
    const isRanked = async (more?: RankingQuery): Promise<boolean> =>
      !!(await getRanking(server, 'daily', { ...puzzle, ...more, around, limit: 1 })).me;
    const key = JSON.stringify([league, puzzle, around, version]);
    if (
      !around ||
      this.closed.value ||
      !this.canJoin.get(key, async () => (await isRanked()) && !(await isRanked({ league })))
    )
      return '';
    const join = async (): Promise<void> => {
      await joinLeague(server, league);
      this.joins++;
    };
    return [
      button(this.host.words(strings)('joinWithSolve'), () => this.actions.run('join', join), {
        kind: 'primary',
      }),
      this.actions.renderOutcome('join'),
    ];
  }

  /** A player's own solve can be watched at once, and the others' once the puzzle is closed. */
  private opener(puzzle: string, player: string): (() => void) | undefined {
    const { server } = this.host;
    const closed = this.closed.get(server.api + puzzle, async () => (await getPuzzle(server, puzzle)).closed);
    return closed || player === server.player?.id ? () => this.watch({ puzzle, player }) : undefined;
  }

  private watch(watched: RankingsView['watched']): void {
    this.watched = watched;
    this.host.refresh();
    this.host.focusOn(watched ? '.close' : '.ranking h3, .ranking h2');
  }

  private renderReplay({ puzzle, player }: { puzzle: string; player: string }): unknown {
    const { server } = this.host;
    const whose = player === server.player?.id ? 'me' : player;
    const solve = this.solve.get(`${puzzle}/${player}/${this.table.version}`, () =>
      getSolve(server, puzzle, whose),
    );
    return [
      button(this.host.words(strings)('close'), () => this.watch(undefined), { kind: 'close' }),
      solve
        ? this.replay.render((view) => view.renderSolve(solve, !!this.closed.value))
        : this.solve.renderBox(),
    ];
  }
}
