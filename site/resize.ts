// The optional script for a page that has Slideboard in an iframe. It is served as /resize.js, and is a classic script.
const { origin: home } = new URL((document.currentScript as HTMLScriptElement).src);

function frames(): HTMLIFrameElement[] {
  return [...document.querySelectorAll('iframe')].filter(({ src }) => src.startsWith(`${home}/`));
}

/** A style wins over a reset such as `iframe { height: auto }`, which the `height` attribute does not. */
function fit(frame: HTMLIFrameElement, height: number): void {
  const { boxSizing, borderTopWidth, borderBottomWidth, paddingTop, paddingBottom } = getComputedStyle(frame);
  const edges =
    boxSizing === 'border-box' ? [borderTopWidth, borderBottomWidth, paddingTop, paddingBottom] : [];
  const total = edges.reduce((sum, edge) => sum + Number.parseFloat(edge), height);
  frame.style.setProperty('height', `${total}px`, 'important');
}

/**
 * As with the element, a shared result leads back to this page. A player elsewhere would be another player.
 * It is sent with each new height, since the frame may have reloaded, or the page changed its address.
 */
function describePage(frame: HTMLIFrameElement): void {
  const address = document.querySelector<HTMLLinkElement>('link[rel=canonical]')?.href || location.href;
  const challenge = new URLSearchParams(location.search).get('slideboard');
  frame.contentWindow?.postMessage({ message: 'page', address, challenge }, '*');
}

addEventListener('message', ({ origin, source, data }) => {
  const frame = frames().find(({ contentWindow }) => contentWindow === source);
  // A frame in a sandbox has no origin.
  if (!frame || (origin !== home && origin !== 'null')) return;
  if (typeof data === 'string') {
    fit(frame, JSON.parse(data).height);
    describePage(frame);
  } else if (data.type?.startsWith('slideboard-'))
    frame.dispatchEvent(new CustomEvent(data.type, { detail: data.detail, bubbles: true }));
});

for (const frame of frames()) frame.contentWindow?.postMessage({ message: 'ready' }, '*');

export {};
