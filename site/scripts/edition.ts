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
  const hostToken = new URLSearchParams(found).get('host-token') ?? '';
  daily?.setAttribute('host-token', hostToken);
  const rest = parts.filter((part) => !isToken(part)).join('&');
  // The tab's history keeps it for a reload. A frame gets it afresh from its host, who may have another reader by then.
  history.replaceState(
    window === top ? { hostToken } : null,
    '',
    location.pathname + location.search + (rest && `#?${rest}`),
  );
}

if (history.state?.hostToken) daily?.setAttribute('host-token', history.state.hostToken);
takeHostToken();
addEventListener('hashchange', takeHostToken);

if (dataset.background) {
  const isOnDark = isDark(dataset.background);
  style.colorScheme = isOnDark ? 'dark' : 'light';
  style.setProperty('--page', dataset.background);
  for (const name of ['--ink', '--quiet']) style.setProperty(name, isOnDark ? '#fff' : '#000');
}
