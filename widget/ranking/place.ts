import { type Result, resultOf, type Snapshot, withPlayer } from '../store/snapshot.ts';
import type { Store } from '../store/store.ts';

/** Where the player stands in a puzzle's ranking by moves, in a league or among everyone. */
interface Place extends Pick<Result, 'puzzleId' | 'rank' | 'total'> {
  league?: string | undefined;
}

function withPlace(snapshot: Snapshot, { puzzleId, league, rank, total }: Place): Snapshot {
  const move = <Old extends { puzzleId: string }>(old: Old): Old =>
    old.puzzleId === puzzleId ? { ...old, rank, total } : old;
  return league
    ? { ...snapshot, places: snapshot.places.map((place) => (place.id === league ? move(place) : place)) }
    : withPlayer(snapshot, { results: snapshot.player?.results.map(move) ?? [] });
}

/** Takes the player's place from a ranking that has just been read, so that a result and a table never disagree. */
export function applyPlace(store: Store, place: Place): void {
  const { snapshot } = store.today;
  const result = snapshot && resultOf(snapshot, place.puzzleId);
  if (result) store.today.update((before) => withPlace(before, place));
  // Only `GET /today` can say why a rank has come or gone.
  if (result && !place.league && !result.rank !== !place.rank) store.refresh();
}
