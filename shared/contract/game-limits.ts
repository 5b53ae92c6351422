// Apart from the schemas, so that the widget can offer only what they take without loading them.
export const MIN_PLAYERS = 3;
export const MAX_PLAYERS = 16;
export const MAX_MOVES_PER_TURN = 20;
export const MAX_HANDICAP = 500;
/** A game's page holds this many of its latest turns, and as many messages of each chat. */
export const LATEST_ON_PAGE = 32;
/** How exact "last seen" is. More would cost a write for every look, and show who writes in a team's chat. */
export const SEEN_EVERY_MS = 300_000;
