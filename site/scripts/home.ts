import { enableCopyButtons } from '../copy.ts';
import { byId } from '../dom.ts';
import { makeSnippet } from '../snippet.ts';

byId('snippet').textContent = makeSnippet();
enableCopyButtons();
