/** The whole numbers from 0 to below `count`. Prototype.js and MooTools replace `Array.from` on a host's page. */
export function range(count: number): number[] {
  return [...Array(count).keys()];
}

/** A list's items, each after its index. Prototype.js replaces an array's `entries`. */
export function indexed<Item>(items: Iterable<Item>): [number, Item][] {
  return [...items].map((item, at) => [at, item]);
}
