import { html, type TemplateResult } from 'lit';
import { type OpenPlayer, onSubmit } from '../admin/controls.ts';
import { LeaderLists } from '../admin/leader-lists.ts';
import { nameDay } from './dates.ts';
import type { EditorSession } from './session.ts';

/** The top of a day's rankings. */
export class Leaders {
  /** Empty for today. */
  private date = '';
  private readonly lists: LeaderLists;

  constructor(
    private readonly session: EditorSession,
    openPlayer: OpenPlayer,
    isShown: () => boolean,
  ) {
    this.lists = new LeaderLists(session, openPlayer, () => (isShown() ? [this.date] : undefined));
  }

  render(): TemplateResult {
    const show = onSubmit(({ date = '' }) => {
      this.date = date;
      this.session.refresh();
    });
    const { date } = this.lists;
    return html`<section id="leaders" class="card">
      <h2>Leaders${date && ` on ${nameDay(date)}`}</h2>
      <form class="row" @submit=${show}>
        <label class="grow">Day, if not today<input type="date" name="date" max="9999-12-31"></label><button>Show</button>
      </form>
      ${this.lists.render()}
    </section>`;
  }
}
