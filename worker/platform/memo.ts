import type { Runtime } from './runtime.ts';

interface Kept<Value> {
  value: Value;
  until: number;
}

/**
 * Values kept in this isolate's memory until an instant. Any of them may vanish, so nothing may depend
 * on a hit. Each runtime has its own, as an expiry means nothing on another clock.
 */
export class Memo<Value> {
  private readonly byRuntime = new WeakMap<Runtime, Map<string, Kept<Value>>>();

  constructor(private readonly capacity: number) {}

  get(runtime: Runtime, key: string): Value | undefined {
    const kept = this.byRuntime.get(runtime)?.get(key);
    return kept && runtime.now() < kept.until ? kept.value : undefined;
  }

  set(runtime: Runtime, key: string, value: Value, until: number): void {
    const values = this.byRuntime.get(runtime) ?? new Map<string, Kept<Value>>();
    this.byRuntime.set(runtime, values);
    values.delete(key);
    values.set(key, { value, until });
    if (values.size > this.capacity) values.delete(values.keys().next().value as string);
  }

  clear(runtime: Runtime): void {
    this.byRuntime.delete(runtime);
  }
}
