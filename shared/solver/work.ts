/**
 * How far a computation has come.
 *
 * @example
 * const describe = ({ atLeast }: Progress): string => `At least ${atLeast} moves`;
 */
export interface Progress {
  /** Positions looked at. It stays 0 while the tables are made. */
  nodes: number;
  /** No solution is shorter than this. */
  atLeast: number;
}

/** A computation that pauses every millisecond or two. Whoever stops calling `next` has cancelled it. */
export type Work<Value> = Generator<Progress, Value, void>;

/**
 * What `solveAsync` takes besides.
 *
 * @example
 * const options: SliceOptions = { onProgress: ({ nodes }) => console.log(nodes) };
 */
export interface SliceOptions {
  /** Cancels the work, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Called between slices. */
  onProgress?: ((progress: Progress) => void) | undefined;
}

/** Half a frame. */
const SLICE_MS = 8;
/** A deployed Worker's clock stands still while it computes, so a slice also ends after this many steps. */
const MAX_STEPS_PER_SLICE = 16;

export function finish<Value>(work: Work<Value>): Value {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Lets the event loop turn between slices, so that a page or a terminal keeps answering. */
export async function finishInSlices<Value>(
  work: Work<Value>,
  { signal, onProgress }: SliceOptions = {},
): Promise<Value> {
  for (;;) {
    signal?.throwIfAborted();
    const until = performance.now() + SLICE_MS;
    let step = work.next();
    for (let steps = 1; !step.done && steps < MAX_STEPS_PER_SLICE && performance.now() < until; steps++)
      step = work.next();
    if (step.done) return step.value;
    onProgress?.(step.value);
    await new Promise((resume) => setTimeout(resume, 0));
  }
}
