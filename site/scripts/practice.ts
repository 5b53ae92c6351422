import { byId, configure } from '../dom.ts';

const practice = byId('practice');

configure(
  practice,
  ['size', 'difficulty', 'seed', 'kind', 'scramble', 'date', 'autostart'],
  new URLSearchParams(location.search),
);

// The address always gives the board on screen.
practice.addEventListener('slideboard-deal', (event: Event) => {
  const { attributes } = (event as CustomEvent<{ attributes: Record<string, string> }>).detail;
  history.replaceState(null, '', `?${new URLSearchParams(attributes)}`);
});
