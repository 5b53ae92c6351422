// A stored snapshot may be corrupt, or from before these lists existed. It stands in only while offline.
import type { PlayerToday } from './snapshot.ts';
import type { Store } from './store.ts';

export function listOf<Item>(list: Item[] | undefined): Item[] {
  return Array.isArray(list) ? list : [];
}

export function friendsOf({ today }: Store): PlayerToday['friends'] {
  const friends = today.snapshot?.player?.friends;
  return {
    total: Number(friends?.total) || 0,
    today: listOf(friends?.today),
    yesterday: listOf(friends?.yesterday),
  };
}
