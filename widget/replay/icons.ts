/** On a button that opens a replay. */
export const PLAY_ICON = 'M9 7v10l8-5z';
