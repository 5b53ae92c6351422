import { createContext } from '@lit/context';

/** How a screen of `<slideboard-teams>` gets to another. */
export interface Navigation {
  /** With no id, goes to the lists, where `news` is shown. */
  openGame(id?: string, news?: string): void;
  /** Goes to the daily puzzle, for a rating. `then` runs on the way back, if the player has got one. */
  getRating(then?: () => void): void;
}

export const navigationContext = createContext<Navigation>('slideboard-teams-navigation');
