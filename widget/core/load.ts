import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { ApiError } from '../../shared/client/error.ts';
import { Alarm, nextOf } from './alarm.ts';
import { now } from './now.ts';

const SLOW_MS = 4000;

export interface LoadOptions<Args, Value> {
  /** What to load, or undefined for nothing. When it changes, the old value is dropped. */
  args(): Args | undefined;
  /** `isRetry` says that the attempt before this one failed, or has not ended. */
  fetch(args: Args, isRetry: boolean): Promise<Value>;
  /** When this changes, the value is fetched again, and the old one stays meanwhile. */
  revision?(): unknown;
}

function isSame(one: readonly unknown[], other: readonly unknown[]): boolean {
  return one.length === other.length && one.every((item, at) => Object.is(item, other[at]));
}

/** A request that follows its arguments. Unlike a Lit task, it keeps its value while it reloads, knows when it is slow, and honours `Retry-After`. */
export class Load<const Args extends readonly unknown[], Value> implements ReactiveController {
  /** The server has asked for no request before this instant. */
  retryAt = 0;
  /** The number of reloads and the arguments of the latest attempt. */
  private asked: unknown[] = [];
  /** The attempt that is under way. The answer to any other is ignored. */
  private pending: object | undefined;
  private outcome: { args: Args; value?: Value | undefined; error?: Partial<ApiError> } | undefined;
  private startedAt = 0;
  private isUnfinished = false;
  private revision: unknown;
  private reloads = 0;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly options: LoadOptions<Args, Value>,
  ) {
    host.addController(this);
    new Alarm(host, () => nextOf(this.isPending ? this.startedAt + SLOW_MS : undefined, this.retryAt));
  }

  /** The latest value for the present arguments. It outlasts a failed reload. */
  get value(): Value | undefined {
    return this.current?.value;
  }

  /** Why the latest attempt that has ended failed. */
  get error(): Partial<ApiError> | undefined {
    return this.current?.error;
  }

  get isPending(): boolean {
    return !!this.pending;
  }

  get isSlow(): boolean {
    return this.isPending && now() >= this.startedAt + SLOW_MS;
  }

  private get current(): Load<Args, Value>['outcome'] {
    const args = this.options.args();
    return args && this.outcome && isSame(args, this.outcome.args) ? this.outcome : undefined;
  }

  /** Does nothing while `Retry-After` lasts. */
  reload(): void {
    if (now() < this.retryAt) return;
    this.reloads++;
    this.host.requestUpdate();
  }

  /** Takes a value that came another way, such as in the reply to a write. A request under way is then ignored. */
  take(value: Value): void {
    const args = this.options.args();
    this.pending = undefined;
    this.outcome = args && { args, value };
    this.host.requestUpdate();
  }

  hostUpdate(): void {
    const revision = this.options.revision?.();
    if (revision !== this.revision) this.reload();
    this.revision = revision;
    const args = this.options.args();
    const asked = args ? [this.reloads, ...args] : [];
    if (isSame(asked, this.asked)) return;
    this.asked = asked;
    this.pending = args && asked;
    if (args) void this.run(args, asked);
  }

  private async run(args: Args, attempt: object): Promise<void> {
    const isRetry = this.isUnfinished;
    this.isUnfinished = true;
    this.startedAt = now();
    try {
      const value = await this.options.fetch(args, isRetry);
      if (attempt !== this.pending) return;
      this.isUnfinished = false;
      this.outcome = { args, value };
    } catch (thrown) {
      if (attempt !== this.pending) return;
      const error: Partial<ApiError> = Object(thrown);
      this.outcome = { args, value: this.value, error };
      this.retryAt = now() + (error.retryAfter ?? 0) * 1000;
    }
    this.pending = undefined;
    this.host.requestUpdate();
  }
}

/** What a status box needs to know of a load. */
export type LoadState = Pick<Load<[], unknown>, 'error' | 'isPending' | 'isSlow' | 'retryAt' | 'reload'>;
