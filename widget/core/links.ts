// Invitations lead to the page that the `invite` attribute names, or else to a page of the Worker's own site.
import type { Widget } from './widget.ts';

/** A parameter of this page's address, if invitations may lead here. */
export function fromAddress({ invitePage }: Widget, name: string): string | undefined {
  return (invitePage !== undefined && new URLSearchParams(location.search).get(name)?.trim()) || undefined;
}

export function makeLink({ invitePage, store }: Widget, page: string, query: Record<string, string>): string {
  const isOwn = invitePage !== undefined && URL.canParse(invitePage, location.href);
  const link = isOwn ? new URL(invitePage, location.href) : new URL(store.api + page);
  for (const [name, value] of Object.entries(query)) link.searchParams.set(name, value);
  return link.href;
}
