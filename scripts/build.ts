// Writes dist/public: the widget with its typings and manifest, the site, the WordPress plugin and the OpenAPI documents.

import { bundleResizer, bundleSite, bundleWidget } from './build/browser.ts';
import { describeTags, makeManifest } from './build/manifest.ts';
import { readFolder, writeFolder } from './build/output.ts';
import { renderPages } from './build/pages.ts';
import { makeTypings } from './build/typings.ts';
import { zipPlugin } from './build/wordpress.ts';
import { describeApi } from './build/worker.ts';

const [widget, site, resizer, plugin, openApi] = await Promise.all([
  bundleWidget(),
  bundleSite(),
  bundleResizer(),
  zipPlugin(),
  describeApi(),
]);
const tags = describeTags();

writeFolder(
  'dist/public',
  new Map([
    ...readFolder('site/public'),
    ...renderPages(),
    ...widget,
    ...site,
    ...resizer,
    ...plugin,
    ['widget.d.ts', Buffer.from(makeTypings(tags))],
    ['custom-elements.json', Buffer.from(makeManifest(tags, 'widget.js'))],
    ...openApi,
  ]),
);
