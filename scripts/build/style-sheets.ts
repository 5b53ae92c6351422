import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Plugin, transform } from 'esbuild';

/** An imported style sheet becomes a minified value for a Lit element's `styles`. */
export const litStyleSheets: Plugin = {
  name: 'lit-style-sheets',
  setup(bundler): void {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path, 'utf8'), { loader: 'css', minify: true });
      const contents = `import { unsafeCSS } from 'lit'; export default unsafeCSS(${JSON.stringify(code.trim())});`;
      return { contents, resolveDir: dirname(path) };
    });
  },
};
