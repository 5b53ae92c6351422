import type { LazyFile } from '../core/lazy.ts';

export const REPLAY_FILE: LazyFile = { name: 'replay', load: () => import('../lazy/replay.ts') };
