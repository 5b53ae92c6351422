/** The first definition stands. A page may hold the script twice, and two lazy files may hold the same view. */
export function define(name: `slideboard-${string}`, element: CustomElementConstructor): void {
  if (!customElements.get(name)) customElements.define(name, element);
}
