import { property, state } from 'lit/decorators.js';
import { Load } from '../core/load.ts';
import type { SiteOptions } from '../core/widget.ts';
import { readFlag, readText } from './attributes.ts';
import { SlideboardElement } from './element.ts';

/** Gives the picture's whole address once it has loaded. */
function loadImage(src: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const image = Object.assign(new Image(), { src, onload: () => resolve(image.src), onerror: reject });
  });
}

/**
 * What the tags that are about a board have.
 *
 * @csspart board - The board.
 * @csspart tile - Every tile.
 * @csspart tile-home - A tile that is in its place.
 * @csspart actions - The row of buttons under the board.
 * @cssproperty --slideboard-board - The colour behind the tiles.
 * @cssproperty --slideboard-tile - A tile out of place.
 * @cssproperty --slideboard-tile-text - Its number.
 * @cssproperty --slideboard-tile-home - A tile in its place. By default, each row has a colour.
 * @cssproperty --slideboard-tile-home-text - Its number.
 * @cssproperty [--slideboard-slide-time=110ms] - How long a slide takes.
 */
export abstract class BoardElement extends SlideboardElement {
  /** The address of a picture to cut into tiles. Until it loads, and if it never does, the tiles are plain. */
  @property() image?: string;
  /** Shows the numbers on the picture. */
  @property() numbers?: boolean | string;
  /** The player's choice, which outranks the site's. */
  @state() private wantsNumbers?: boolean;
  @state() private showsGoal = false;

  private readonly imageUrl = new Load(this, {
    args: () => {
      const src = readText(this.image) || this.openedEdition?.picture?.url;
      return src ? [src] : undefined;
    },
    fetch: ([src]) => loadImage(src),
  });

  protected override get siteOptions(): SiteOptions {
    const url = this.imageUrl.value;
    const ofDay = readText(this.image) ? undefined : this.openedEdition?.picture;
    const showsNumbers = this.wantsNumbers ?? readFlag(this.numbers ?? ofDay?.numbers);
    const toggleNumbers = (): void => {
      this.wantsNumbers = !showsNumbers;
    };
    const { showsGoal } = this;
    const toggleGoal = (): void => {
      this.showsGoal = !showsGoal;
    };
    return {
      picture: url ? { url, alt: ofDay?.alt, showsNumbers, showsGoal, toggleNumbers, toggleGoal } : undefined,
    };
  }
}
