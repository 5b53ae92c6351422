import { button } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { wordsOf } from './words.ts';

const ROWS = 10;

/** Cuts a long list to its top and the player's own row, until they ask for all of it. */
export class Shortlist {
  private whole = false;

  constructor(private readonly host: SlideboardElement) {}

  pick<Row extends { id: string }>(rows: Row[], mine: string | null): Row[] {
    return rows.filter(({ id }, at) => this.whole || at < ROWS || id === mine);
  }

  renderToggle(count: number): unknown {
    const toggle = (): void => {
      this.whole = !this.whole;
      this.host.refresh();
    };
    const label = wordsOf(this.host)(this.whole ? 'showFewer' : 'showAll', { count });
    return count > ROWS ? button(label, toggle, { kind: 'link' }) : '';
  }
}
