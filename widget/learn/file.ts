import type { LazyFile } from '../core/lazy.ts';

export const LEARN_FILE: LazyFile = { name: 'learn', load: () => import('../lazy/learn.ts') };
