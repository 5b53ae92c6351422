import { button } from '../core/controls.ts';
import type { View } from '../core/view.ts';
import { strings } from './words.ts';

const ROWS = 10;

/** Cuts a long list to its top and the player's own row, until they ask for all of it. */
export class Shortlist {
  private showsAll = false;

  constructor(private readonly host: View) {}

  pick<Row extends { id: string }>(rows: Row[], mine: string | null): Row[] {
    return rows.filter(({ id }, at) => this.showsAll || at < ROWS || id === mine);
  }

  renderToggle(count: number): unknown {
    const toggle = (): void => {
      this.showsAll = !this.showsAll;
      this.host.requestUpdate();
    };
    const label = this.host.words(strings)(this.showsAll ? 'showFewer' : 'showAll', { count });
    return count > ROWS ? button(label, toggle, { kind: 'link' }) : '';
  }
}
