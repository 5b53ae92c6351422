export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page lacks #${id}.`);
  return element as Kind;
}

/** Gives `element` each of the named attributes that `settings` has, and takes the others off. */
export function configure(element: Element, names: string[], settings: URLSearchParams): void {
  for (const name of names) {
    const value = settings.get(name);
    if (value === null) element.removeAttribute(name);
    else if (value !== element.getAttribute(name)) element.setAttribute(name, value);
  }
}
