// `slideboard/elements`: the tags as part of a site's own bundle, whose origin says nothing about the API.
import { SlideboardElement } from './core/element.ts';
import { defineElements } from './elements.ts';

const notices = new WeakMap<SlideboardElement, HTMLElement>();

function showNotice(host: SlideboardElement): HTMLElement {
  const notice = document.createElement('p');
  notice.setAttribute('role', 'alert');
  notice.lang = 'en';
  notice.textContent = `<${host.localName}> needs the address of your Slideboard Worker: add api="https://HOST".`;
  return host.renderRoot.appendChild(notice);
}

/** Until `api` is set, an element says so and asks nothing of the site's own server. */
function shouldUpdate(this: SlideboardElement): boolean {
  const ready = Boolean(this.option('api'));
  notices.get(this)?.remove();
  if (!ready) notices.set(this, showNotice(this));
  return ready;
}

// Added here and not in the class, as the embedded script has a budget in bytes and no use for it.
Object.assign(SlideboardElement.prototype, { shouldUpdate });
defineElements();
