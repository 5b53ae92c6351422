import type { SQLWrapper } from 'drizzle-orm';
import { type SQL, sql } from 'drizzle-orm';
import type { Runtime } from '../../platform/runtime.ts';

const QUALITIES =
  'Amber Bold Brave Breezy Bright Brisk Calm Cheery Clever Cosmic Daring Deft Eager Gentle Golden Happy Jolly Keen Lively Lucky Mellow Merry Mighty Nimble Noble Plucky Quick Quiet Silver Sunny Swift Witty'.split(
    ' ',
  );

const ANIMALS =
  'Badger Bison Crane Dolphin Falcon Finch Fox Gazelle Gecko Hare Heron Ibex Jaguar Kestrel Koala Lark Lemur Lynx Marten Moose Narwhal Otter Owl Panda Penguin Puffin Raven Robin Seal Tiger Walrus Wren'.split(
    ' ',
  );

const LOWEST_NUMBER = 10;
const NUMBERS = 50;

/** Such as "Nimble Otter 42". The same bytes give the same name. */
export function nameFrom([quality = 0, animal = 0, number = 0]: Uint8Array): string {
  return `${QUALITIES[quality % QUALITIES.length]} ${ANIMALS[animal % ANIMALS.length]} ${LOWEST_NUMBER + (number % NUMBERS)}`;
}

/** `nameFrom` the characters of a player's id, in SQL. A reader whom their host does not name is stored under the same. */
export function generatedNameOf(id: SQLWrapper): SQL<string> {
  const byte = (position: number): SQL => sql`unicode(substr(${id}, ${position}, 1))`;
  const pick = (words: string[], position: number): SQL =>
    sql`(${JSON.stringify(words)} ->> (${byte(position)} % ${words.length}))`;
  return sql`${pick(QUALITIES, 1)} || ' ' || ${pick(ANIMALS, 2)} || ' ' || (${LOWEST_NUMBER} + ${byte(3)} % ${NUMBERS})`;
}

export function isGeneratedName(name: string): boolean {
  const [, quality = '', animal = ''] = /^(\w+) (\w+) \d\d$/.exec(name) ?? [];
  return QUALITIES.includes(quality) && ANIMALS.includes(animal);
}

/** Nobody fills in a form before they play. */
export function generateName(runtime: Runtime): string {
  return nameFrom(runtime.randomBytes(3));
}
