import type { LazyFile } from '../core/lazy.ts';

export const GUIDE_FILE: LazyFile = { name: 'guide', load: () => import('../lazy/guide.ts') };
