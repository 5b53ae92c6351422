import { byId, configure } from '../dom.ts';

configure(
  byId('practice'),
  ['size', 'difficulty', 'seed', 'scramble', 'date', 'autostart'],
  new URLSearchParams(location.search),
);
