// Apart from the schemas, so that the widget can offer only what they take without loading them.
export const FEWEST_PLAYERS = 3;
export const MOST_PLAYERS = 16;
export const MOST_MOVES_A_TURN = 20;
export const MOST_HANDICAP = 500;
