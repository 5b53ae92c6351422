/**
 * A page's first script. It posts each error to the host's `/errors`: what is thrown, a file that does not
 * load, and what the widget catches. WebKit's driver has no way to report them.
 */
export const WATCH_ERRORS = `{
  const report = (text) =>
    top === self ? navigator.sendBeacon('/errors', text) : top.postMessage({ pageError: text }, '*');
  addEventListener('message', ({ data }) => data.pageError && report(data.pageError));
  addEventListener('error', ({ message, target }) => report(message ?? 'Not loaded: ' + target.src), true);
  addEventListener('unhandledrejection', ({ reason }) => report(String(reason)));
  console.error = (...parts) => report(parts.join(' '));
}`;
