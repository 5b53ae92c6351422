export function escapeAttribute(value: string): string {
  return value.replaceAll('&', '&amp;').replaceAll('"', '&quot;').replaceAll('<', '&lt;');
}

/** The two lines of HTML that put the daily puzzle on a page. */
export function makeSnippet(settings: URLSearchParams = new URLSearchParams()): string {
  const attributes = [...settings].map(([name, value]) => ` ${name}="${escapeAttribute(value)}"`).join('');
  return `<script type="module" src="${location.origin}/widget.js"></script>\n<slideboard-daily${attributes}></slideboard-daily>`;
}

/** The optional line that makes every Slideboard iframe on a page as tall as its content. */
export const RESIZE_SCRIPT = `<script src="${location.origin}/resize.js" async></script>`;
