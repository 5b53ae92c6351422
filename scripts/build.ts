// Writes dist/public: the widget and its typings, the site and /openapi.json.
import { readFileSync } from 'node:fs';
import { bundleSite, bundleWidget } from './build/browser.ts';
import { readFolder, writeFolder } from './build/output.ts';
import { renderPages } from './build/pages.ts';
import { describeApi } from './build/worker.ts';

const [widget, site, openApi] = await Promise.all([bundleWidget(), bundleSite(), describeApi()]);

writeFolder(
  'dist/public',
  new Map([
    ...readFolder('site/public'),
    ...renderPages(),
    ...widget,
    ...site,
    ['widget.d.ts', readFileSync('widget/tags.d.ts')],
    ['openapi.json', Buffer.from(openApi)],
  ]),
);
