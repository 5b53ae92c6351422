// Libraries that replace parts of the language, as Debian packs them.
import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { click, press, see, useStage } from '../browser/stage.ts';

const stage = useStage();

test.each(['prototype/prototype.js', 'mootools/mootools-core-nc.js'])(
  'the widget plays beside %s',
  async (file) => {
    const library = stage.host(readFileSync(`/usr/share/javascript/${file}`), {
      'Content-Type': 'text/javascript',
    });
    const page = await stage.visit(`<script src="${library}"></script><slideboard-daily></slideboard-daily>
    <slideboard-practice scramble="1 2 3/4 0 6/7 5 8" autostart></slideboard-practice>`);
    const daily = page.locator('slideboard-daily');
    await click(daily, 'Start');
    await press(page, await stage.server.solution());
    await click(daily, 'Rank 1 of 1');
    await see(daily, '1 player');
    await click(daily, 'Back');
    await click(daily, 'Statistics');
    await see(daily, 'How many moves the players took');
    await click(page, 'Hint');
    await see(page, 'Hint: 5 up');
  },
);
