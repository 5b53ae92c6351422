import { consume } from '@lit/context';
import type { ApiError } from '../../shared/client/error.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import { type Navigation, navigationContext } from './navigation.ts';
import { reword, strings, type TeamWords } from './words.ts';

/** What the views inside `<slideboard-teams>` have in common. */
export abstract class TeamView extends View {
  @consume({ context: navigationContext }) navigation!: Navigation;

  protected readonly actions: Actions = new TeamActions(this);

  get t(): TeamWords {
    return this.words(strings);
  }
}

/** An action that needs a rating takes someone without one to the daily puzzle, and goes on afterwards. */
class TeamActions extends Actions {
  constructor(private readonly view: TeamView) {
    super(view, (error, name) => {
      if (name.startsWith('turn ') && error.temporary) return view.t('turnNotSent');
      // What was typed is too long to be an id.
      if (name === 'invitee' && error.code === 'invalid_request') return view.t('refused_no_player');
      return reword(view.t, error);
    });
  }

  override run(name: string, work: () => Promise<unknown>): Promise<void> {
    const { store, navigation } = this.view;
    return super.run(name, () =>
      work().catch((error: ApiError) => {
        // A newcomer becomes a player there, by pressing Start.
        if (error.code !== 'unrated' && !(error.status === 401 && store.isNewcomer)) throw error;
        navigation.getRating(() => this.run(name, work));
      }),
    );
  }
}
