import type { ReactiveController } from 'lit';
import { getDailyPuzzle } from '../../shared/client/calls/daily.ts';
import type { DailyPuzzle } from '../../shared/contract/puzzles.ts';
import type { Difficulty } from '../../shared/engine/difficulty.ts';
import { Game } from '../../shared/engine/game.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Remote } from '../core/remote.ts';
import { loadPlay, type Play } from './saved.ts';

/** Timers stop while a device sleeps, so midnight is looked for rather than waited for. */
const LOOK_MS = 15_000;

/** Today's puzzles as the server names them, and which game each difficulty shows. */
export class Today implements ReactiveController {
  private readonly remotes: Partial<Record<Difficulty, Remote<DailyPuzzle>>> = {};
  /** Puzzles that were played on this page, whose results stay up past midnight. */
  private readonly kept = new Set<string>();

  constructor(
    private readonly host: SlideboardElement,
    private readonly difficulty: () => Difficulty,
  ) {
    host.addController(this);
  }

  get remote(): Remote<DailyPuzzle> {
    const difficulty = this.difficulty();
    this.remotes[difficulty] ??= new Remote(this.host);
    return this.remotes[difficulty];
  }

  /** The newest puzzle that the server has given. */
  get puzzle(): DailyPuzzle | undefined {
    const { server } = this.host;
    const difficulty = this.difficulty();
    return this.remote.get(server.api, async () => {
      const [puzzle] = await Promise.all([
        getDailyPuzzle(server, { difficulty }),
        server.setClock().catch(() => {}),
      ]);
      // Anything but a board throws here, and shows as a failed load.
      new Game(puzzle);
      return puzzle;
    });
  }

  /** A game in progress, from whatever day and even with no network; otherwise today's. */
  get play(): Play | undefined {
    const { server } = this.host;
    const { puzzle } = this;
    const saved = loadPlay(server.store, this.difficulty());
    if (saved) {
      const { id, endsAt } = saved.puzzle;
      const { state } = saved.game;
      const current = puzzle ? puzzle.id === id : this.remote.error && Date.parse(endsAt) > server.now();
      // A server whose database was replaced has other tiles under the same id.
      const replaced = puzzle?.id === id && `${puzzle.tiles}` !== `${saved.game.scramble.tiles}`;
      if (!replaced && (current || state === 'playing' || (state === 'finished' && this.kept.has(id)))) {
        this.kept.add(id);
        return puzzle?.id === id ? { ...saved, puzzle } : saved;
      }
    }
    return puzzle && { puzzle, game: new Game(puzzle), tries: 0 };
  }

  hostConnected(): void {
    const { signal } = this.host;
    document.addEventListener('visibilitychange', this.look, { signal });
    addEventListener('online', () => this.remote.error && this.remote.retry(), { signal });
    const keepLooking = (): void => {
      this.look();
      const left = this.timeLeft();
      this.host.later(left > 0 && left < LOOK_MS ? left : LOOK_MS, keepLooking);
    };
    this.host.later(LOOK_MS, keepLooking);
  }

  /** Asks for the new puzzle if the day is over. */
  readonly look = (): void => {
    if (this.timeLeft() <= 0 && !document.hidden) this.remote.retry();
  };

  /** NaN until a puzzle has come. */
  private timeLeft(): number {
    return Date.parse(this.remote.value?.endsAt ?? '') - this.host.server.now();
  }
}
