import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { makeMoves } from '../../shared/engine/notation.ts';
import { review } from '../../shared/solver/review.ts';
import { finishInSlices } from '../../shared/solver/work.ts';
import type { CoachRequest } from './coaching.ts';
import './hint.ts';
import './move-list.ts';
import { define } from '../core/define.ts';
import { alertBox } from '../core/status.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import { Playback, playbackStyles, type Recording } from '../replay/playback.ts';
import { coach as strings } from '../strings/en/coach.ts';
import { MAX_NODES, Search, solveWithinBudget } from './search.ts';

/** A solution, which may be the shortest, or a review, which judges the last moves or all of them. */
type Findings = Recording & ({ isShortest: boolean; ledAway?: never } | { ledAway: boolean[] });

async function study({ board, moves }: CoachRequest, signal: AbortSignal): Promise<Findings> {
  if (moves)
    return { board, moves, ledAway: await finishInSlices(review(board, moves, MAX_NODES * 3), { signal }) };
  const solution = await solveWithinBudget(board, signal);
  const autoplay = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  return { board, moves: solution.moves, isShortest: solution.optimal, autoplay };
}

/** Shows a board's solution, or reviews a solve. Fires `shown` once it has one. */
class CoachView extends View {
  static override styles = playbackStyles;

  @property({ attribute: false }) lesson!: CoachRequest;

  private readonly actions = new Actions(this);
  private readonly search = new Search(this, {
    args: () => [this.lesson] as const,
    task: ([lesson], { signal }) => study(lesson, signal),
    onComplete: () => this.notify('shown'),
  });
  private readonly playback = new Playback(this, () => this.search.value);

  protected override render(): unknown {
    const t = this.words(strings);
    return this.search.render({
      pending: () => html`<div class="status"><p role="status">${t('thinking')}</p></div>`,
      complete: (findings) => this.renderFindings(findings),
      error: () => alertBox(t('failed')),
    });
  }

  private renderFindings(findings: Findings): TemplateResult {
    const { actions, playback } = this;
    const t = this.words(strings);
    return html`<p role="status">${this.summarize(findings)}</p>
      ${playback.render()}
      <slideboard-move-list .recording=${findings} .position=${playback.position} .ledAway=${findings.ledAway ?? []}
        @jump=${({ detail }: CustomEvent<number>) => playback.jump(detail)}></slideboard-move-list>
      <div class="actions">
        ${actions.renderCopy('moves', makeMoves(findings.moves, 'tile'), t('copyTile'))}
        ${actions.renderCopy('moves', makeMoves(findings.moves, 'blank'), t('copyBlank'))}
      </div>
      ${actions.renderOutcome('moves')}`;
  }

  private summarize(findings: Findings): string {
    const t = this.words(strings);
    const moves = findings.moves.length;
    if (!findings.ledAway) return t(findings.isShortest ? 'shortest' : 'notShortest', { moves });
    const { ledAway } = findings;
    if (ledAway.length < moves) return t('reviewPartial', { count: ledAway.length });
    const count = ledAway.filter(Boolean).length;
    return count > 0 ? t('reviewSummary', { count, best: moves - 2 * count }) : t('reviewPerfect');
  }
}

define('slideboard-coach-view', CoachView);
