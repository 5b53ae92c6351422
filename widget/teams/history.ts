import { html, type ReactiveController, type TemplateResult } from 'lit';
import { getGameRecord } from '../../shared/client/calls/games.ts';
import { LATEST_ON_PAGE } from '../../shared/contract/game-limits.ts';
import type { GamePage, Message, Turn } from '../../shared/contract/games.ts';
import { fromLetters, opposite } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { button } from '../core/controls.ts';
import { Load } from '../core/load.ts';
import { statusBox } from '../core/status.ts';
import type { View } from '../core/view.ts';
import { nameOf, type TeamWords } from './words.ts';

type Entries = Pick<GamePage, 'turns' | 'messages'>;

/** The turns and messages of `page` that came after `record` was read. */
function addedSince(record: Entries, page: Entries): Entries {
  const known = new Set(record.messages.map(({ id }: Message) => id));
  const lastTurn = record.turns.at(-1)?.number ?? 0;
  return {
    turns: page.turns.filter(({ number }: Turn) => number > lastTurn),
    messages: page.messages.filter(({ id }) => !known.has(id)),
  };
}

/** A game's page holds its latest turns and messages. Once the reader asks for more, this adds those of its record. */
export class History implements ReactiveController {
  private isWanted = false;
  private checked: GamePage | undefined;
  private readonly record: Load<[string, string], GamePage>;

  constructor(
    private readonly host: View,
    private readonly page: () => GamePage | undefined,
  ) {
    host.addController(this);
    this.record = new Load(host, {
      // What a reader may see changes with their role, and when the game ends.
      args: (): [string, string] | undefined => {
        const game = this.isWanted ? page() : undefined;
        return game && [game.id, `${game.status} ${game.me.role} ${game.me.team}`];
      },
      fetch: ([id]) => host.store.call(getGameRecord, id),
    });
  }

  /** The record is read again before a gap can stay open between it and the page. */
  hostUpdate(): void {
    const [page, record] = [this.page(), this.record.value];
    if (!page || !record || page === this.checked) return;
    this.checked = page;
    const { turns, messages } = addedSince(record, page);
    if (Math.max(turns.length, messages.length) >= LATEST_ON_PAGE) this.record.reload();
  }

  complete(page: GamePage): GamePage {
    const record = this.record.value;
    if (!record) return page;
    const { turns, messages } = addedSince(record, page);
    return {
      ...page,
      turns: [...record.turns, ...turns],
      messages: [...record.messages, ...messages],
      hasOlderMessages: false,
    };
  }

  /** `log` selects the list that grows, which takes the focus from the button. */
  renderButton(label: string, log: string): unknown {
    const { host } = this;
    const show = (): void => {
      this.isWanted = true;
      host.requestUpdate();
      host.widget.focusOn(log);
    };
    return this.isWanted ? statusBox(host.words(), this.record) : button(label, show, { kind: 'link' });
  }
}

/** Takes a turn's moves back on `puzzle`, and gives them in words, in the order that they were made. */
function rewind(t: TeamWords, puzzle: Puzzle, letters: string): string {
  const words = fromLetters(letters)
    .reverse()
    .map((move) => {
      const tile = puzzle.tileFor(opposite(move)) ?? 0;
      puzzle.move(opposite(move));
      return t(opposite(move), { tile });
    });
  return words.reverse().join(t('comma'));
}

/** The latest turns, newest first. The tiles' numbers come from walking back from each board as it stands. */
export function turnList(
  t: TeamWords,
  { settings, teams, turns }: GamePage,
  history: History,
): TemplateResult | '' {
  if (turns.length === 0) return '';
  const puzzles = teams.map(({ tiles }) => tiles && Puzzle.from({ ...settings, tiles }));
  const renderTurn = ({ number, team, player, skipped, moves, comment }: Turn): TemplateResult => {
    const puzzle = puzzles[team - 1];
    const done = moves && puzzle ? rewind(t, puzzle, moves) : t(skipped ? 'missedTurn' : 'hiddenTurn');
    return html`<li><b>${number}. ${nameOf(t, player)}</b> <span class="quiet">${done}</span>
      ${comment ? html`<q dir="auto">${comment}</q>` : ''}</li>`;
  };
  return html`<section><h3>${t('turns')}</h3>
    <ol class="log turns" part="turns" tabindex="0" aria-label=${t('turns')}>${[...turns].reverse().map(renderTurn)}</ol>
    ${turns[0]?.number === 1 ? '' : history.renderButton(t('olderTurns'), '.turns')}
  </section>`;
}
