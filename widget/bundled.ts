// `slideboard/elements`: the tags as part of a site's own bundle. Its origin is not the API's, so each tag needs `api`.
import { defineElements } from './elements.ts';

defineElements();
