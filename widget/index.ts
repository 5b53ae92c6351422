// The script that a page embeds.
import { defineElements } from './elements.ts';
import { setScriptOrigin } from './tags/element.ts';

setScriptOrigin(new URL(import.meta.url).origin);
defineElements();
