import { BrowserStorage } from '../store/storage.ts';

/** A corner of an API's storage. Its keys outlive releases, like the others. */
export class ScopedStorage extends BrowserStorage {
  override readonly objectors: Set<object>;

  constructor(
    protected readonly whole: BrowserStorage,
    private readonly scope: string,
  ) {
    super('', () => undefined);
    this.objectors = whole.objectors;
  }

  override begin(): void {
    this.whole.begin();
  }

  override get isLasting(): boolean {
    return this.whole.isLasting;
  }

  override get<Fields>(key: string): Partial<Fields> {
    return this.whole.get(this.wholeKey(key));
  }

  override set(key: string, value: object): void {
    this.whole.set(this.wholeKey(key), value);
  }

  override remove(key: string): void {
    this.whole.remove(this.wholeKey(key));
  }

  override keys(start: string): string[] {
    return this.whole.keys(this.scope + start).map((key) => key.slice(this.scope.length));
  }

  protected wholeKey(key: string): string {
    return this.scope + key;
  }
}
