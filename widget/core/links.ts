// Invitations lead to the page that the `invite` attribute names, or else to a page of the Worker's own site.
import type { SlideboardElement } from './element.ts';

/** A parameter of this page's address, if invitations may lead here. */
export function fromLink(host: SlideboardElement, name: string): string | undefined {
  return (host.flag('invite') && new URLSearchParams(location.search).get(name)?.trim()) || undefined;
}

export function makeLink(host: SlideboardElement, page: string, query: Record<string, string>): string {
  const invite = host.option('invite');
  const isOwn = invite !== undefined && URL.canParse(invite, location.href);
  const link = isOwn ? new URL(invite, location.href) : new URL(page, host.server.api);
  for (const [name, value] of Object.entries(query)) link.searchParams.set(name, value);
  return link.href;
}
