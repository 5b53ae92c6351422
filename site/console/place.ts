// Where the console is. The address holds it after the #, so a reload, Back and a bookmark all find it again.
import { addDays } from '../../shared/daily/dates.ts';

export type Place = Partial<
  Record<'edition' | 'tab' | 'date' | 'month' | 'level' | 'period' | 'player', string | undefined>
>;

function isDay(text: string): boolean {
  return !!Date.parse(text) && addDays(text, 0) === text;
}

/** Anyone can write a link, and its parts go into requests that carry the key. So only plain words are read. */
export function readPlace(): Place {
  const isSound = ([name, value]: [string, string]): boolean =>
    name === 'date' ? isDay(value) : name === 'month' ? isDay(`${value}-01`) : /^[\w-]+$/.test(value);
  return Object.fromEntries([...new URLSearchParams(location.hash.slice(1))].filter(isSound));
}

export function addressOf(place: Place): string {
  const parts = Object.entries(place).flatMap(([name, value]) => (value ? `${name}=${value}` : []));
  return location.pathname + location.search + (parts.length > 0 ? `#${parts.join('&')}` : '');
}
