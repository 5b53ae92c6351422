// The script that a page embeds.
import { Clock } from './core/clock.ts';
import { define, setHome } from './core/element.ts';
import { SlideboardDaily } from './daily/daily.ts';

setHome(new URL(import.meta.url).origin);
define('slideboard-clock', Clock);
define('slideboard-daily', SlideboardDaily);
