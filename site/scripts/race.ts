import { byId, configure } from '../dom.ts';

const race = byId('race');
const query = new URLSearchParams(location.search);

configure(race, ['watch', 'size', 'difficulty'], query);

// The address is always the room's link, so it can be reloaded or sent as it is.
race.addEventListener('slideboard-room', (event: Event) => {
  const { room } = (event as CustomEvent<{ room: string | null }>).detail;
  query.delete('watch');
  if (room) query.set('room', room);
  else query.delete('room');
  history.replaceState(null, '', query.size > 0 ? `?${query}` : location.pathname);
});
