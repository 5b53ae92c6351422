import type { ReactiveController } from 'lit';
import { getGameRecord } from '../../shared/client/calls/games.ts';
import { LATEST_ON_PAGE } from '../../shared/contract/game-limits.ts';
import type { GamePage, Message, Turn } from '../../shared/contract/games.ts';
import { button } from '../core/controls.ts';
import { Load } from '../core/load.ts';
import { statusBox } from '../core/status.ts';
import type { View } from '../core/view.ts';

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
