// The optional script for a page that has Slideboard in an iframe. It is served as /resize.js, and is a classic script.
const { origin: home } = new URL((document.currentScript as HTMLScriptElement).src);

function frames(): HTMLIFrameElement[] {
  return [...document.querySelectorAll('iframe')].filter(({ src }) => src.startsWith(`${home}/`));
}

addEventListener('message', ({ origin, source, data }) => {
  const frame = frames().find(({ contentWindow }) => contentWindow === source);
  if (origin !== home || !frame) return;
  if (typeof data === 'string') frame.height = JSON.parse(data).height;
  else if (data.type) frame.dispatchEvent(new CustomEvent(data.type, { detail: data.detail, bubbles: true }));
});

for (const frame of frames()) frame.contentWindow?.postMessage({ message: 'ready' }, '*');

export {};
