// For /play and /embed in an edition. It runs before the widget, which so never sees the page without its reader.
import { isDark } from '../../widget/edition/look.ts';

const daily = document.querySelector('slideboard-daily');
const { dataset, style } = document.documentElement;

/** A fragment reaches no server's log. It leaves the address at once, so that nobody shares it by mistake. */
function takeHostToken(): void {
  const parts = location.hash.split(/[#?&]/).filter(Boolean);
  const isToken = (part: string): boolean => part.startsWith('host-token=');
  const found = parts.find(isToken);
  if (!found) return;
  daily?.setAttribute('host-token', new URLSearchParams(found).get('host-token') ?? '');
  const rest = parts.filter((part) => !isToken(part)).join('&');
  history.replaceState(null, '', location.pathname + location.search + (rest && `#?${rest}`));
}

takeHostToken();
addEventListener('hashchange', takeHostToken);

if (dataset.background) {
  const isOnDark = isDark(dataset.background);
  style.colorScheme = isOnDark ? 'dark' : 'light';
  style.setProperty('--page', dataset.background);
  for (const name of ['--ink', '--quiet']) style.setProperty(name, isOnDark ? '#fff' : '#000');
}
