/** The picture of a link's preview, from site/public. */
export const PICTURE = { path: '/card.png', width: 1200, height: 630 };

export function titleOf(league: string | undefined): string {
  return league ? `${league} on Slideboard` : "Slideboard: today's sliding puzzle";
}
