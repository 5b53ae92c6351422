import { define } from '../core/define.ts';
import { TodayLoad } from '../core/today-load.ts';
import { View } from '../core/view.ts';
import { Leaving } from './leaving.ts';

/** For a restricted tag, which manages no leagues: a member can still leave the tag's own. */
class OwnLeagueView extends View {
  private readonly today = new TodayLoad(this, () => !!this.widget.league);
  private readonly leaving = new Leaving(this);

  protected override render(): unknown[] {
    const { id = '', name, membership } = this.today.league ?? {};
    return [
      name && membership === 'member' ? this.leaving.renderRow({ id, name }, true) : '',
      this.leaving.renderOutcome(),
    ];
  }
}

define('slideboard-own-league', OwnLeagueView);
