import { getToday } from '../../shared/client/calls/daily.ts';
import { getEdition } from '../../shared/client/calls/puzzles.ts';
import type { Connection } from '../../shared/client/connection.ts';
import { ApiError } from '../../shared/client/error.ts';
import type { Edition } from '../../shared/contract/editions.ts';
import type { Score } from '../../shared/contract/scores.ts';
import type { Today } from '../../shared/contract/today.ts';
import type { BrowserStorage } from '../store/storage.ts';
import { Store } from '../store/store.ts';

/** What keeps a tag from working until the site, the operator or a retry mends it. */
export interface Fault {
  kind: 'noEdition' | 'editionSuspended' | 'hostRefused' | 'hostExpired';
  /** The server's own words, for whoever set the attributes. */
  detail: string;
}

function faultOf({ status, code, reason, message: detail }: ApiError): Fault | undefined {
  if (reason === 'no_edition') return { kind: 'noEdition', detail };
  if (code === 'switched_off') return { kind: 'editionSuspended', detail };
  if (reason === 'host_token_expired') return { kind: 'hostExpired', detail };
  return reason === 'host_token' && status < 500 ? { kind: 'hostRefused', detail } : undefined;
}

/** Storage may be corrupt, and a proxy may answer for the API. */
function isEdition(copy: Partial<Edition> | undefined): copy is Edition {
  return typeof copy?.title === 'string' && !!copy.look;
}

/** Every store of an edition on this page, by API, edition and reader. */
export const editionStores = new Map<string, EditionStore>();

/** Today and the player in one edition. */
export abstract class EditionStore extends Store {
  fault: Fault | undefined;
  private answered: Edition | undefined;
  private hasAskedAbout = false;

  constructor(
    protected readonly main: Store,
    override readonly edition: string,
    storage: BrowserStorage,
  ) {
    super(main.api, storage);
  }

  /** The edition's title, players and look. Until the server has answered, they are from the last visit. */
  get about(): Edition | undefined {
    const copy = this.answered ?? this.storage.get<Edition>('about');
    return isEdition(copy) ? copy : undefined;
  }

  /** Why the host should give a token, if it should. */
  abstract get tokenNeed(): 'missing' | 'expired' | undefined;

  /** Every write passes through the main store's storage, which tells only its own subscribers. */
  override subscribe(subscriber: () => void): () => void {
    const endings = [
      super.subscribe(subscriber),
      this.main.subscribe(() => {
        this.followMain();
        subscriber();
      }),
    ];
    this.followMain();
    return () => {
      for (const end of endings) end();
    };
  }

  override async call<Rest extends unknown[], Reply>(
    route: (to: Connection, ...rest: Rest) => Promise<Reply>,
    ...rest: Rest
  ): Promise<Reply> {
    const { token } = this;
    try {
      return await super.call(route, ...rest);
    } catch (error) {
      const fault = faultOf(error as ApiError);
      if (!fault) throw error;
      // The host renewed the token while the request was under way.
      if (token !== this.token) return this.call(route, ...rest);
      this.setFault(fault);
      // A solve must outlast any of these, so none is passed on as a final refusal.
      const status = fault.kind.startsWith('host') ? 401 : 503;
      throw new ApiError({ status, code: (error as ApiError).code, detail: fault.detail });
    }
  }

  /** A ranking beside the game has another store, if the game has a host token. */
  override applyScore(score: Score): void {
    super.applyScore(score);
    for (const other of editionStores.values()) {
      if (other !== this && other.edition === this.edition) other.refresh();
    }
  }

  /** For a tag that does not ask for today, or is refused it. It asks once. */
  askAbout(): void {
    if (this.hasAskedAbout || this.answered) return;
    this.hasAskedAbout = true;
    this.call(getEdition, this.edition).then(
      (about) => this.keepAbout(about),
      // A fault is shown. Otherwise the tag does without the look.
      () => undefined,
    );
  }

  retry(): void {
    this.hasAskedAbout = false;
    this.fault = undefined;
    this.refresh();
  }

  protected followMain(): void {}

  protected override async askToday(league: string | undefined): Promise<Today> {
    const answer = await this.call(getToday, { league, edition: this.edition });
    this.fault = undefined;
    this.keepAbout(answer.edition);
    return answer;
  }

  private keepAbout(about: Edition | undefined): void {
    if (!isEdition(about)) return;
    this.answered = about;
    this.storage.set('about', about);
  }

  private setFault(fault: Fault): void {
    this.fault = fault;
    if (fault.kind.startsWith('host')) this.askAbout();
    this.notify();
  }
}
