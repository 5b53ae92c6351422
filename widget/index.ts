// The script that a page embeds.
import { setHome } from './core/element.ts';
import { defineElements } from './elements.ts';

setHome(new URL(import.meta.url).origin);
defineElements();
