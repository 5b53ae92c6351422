import type { Runtime } from './services.ts';

interface Kept<Value> {
  value: Value;
  until: number;
}

/**
 * Values kept in this isolate's memory until an instant. Any of them may vanish, so nothing may depend
 * on a hit. Each runtime has its own, as an expiry means nothing on another clock.
 */
export class Memo<Value> {
  private readonly shelves = new WeakMap<Runtime, Map<string, Kept<Value>>>();

  constructor(private readonly capacity: number) {}

  get(runtime: Runtime, key: string): Value | undefined {
    const kept = this.shelves.get(runtime)?.get(key);
    return kept && runtime.now() < kept.until ? kept.value : undefined;
  }

  set(runtime: Runtime, key: string, value: Value, until: number): void {
    const shelf = this.shelves.get(runtime) ?? new Map<string, Kept<Value>>();
    this.shelves.set(runtime, shelf);
    shelf.delete(key);
    shelf.set(key, { value, until });
    if (shelf.size > this.capacity) shelf.delete(shelf.keys().next().value as string);
  }

  clear(runtime: Runtime): void {
    this.shelves.delete(runtime);
  }
}
