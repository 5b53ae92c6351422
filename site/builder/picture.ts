const INCOMPLETE = 'Give the whole address, beginning with https://.';
const UNLOADABLE =
  'This picture did not load, so players may see plain numbered tiles. Give the address of the picture itself, not of a page that shows it.';

/** Gives a function that says in `note` what is wrong with the picture's address in `field`. */
export function watchPicture(field: HTMLInputElement, note: HTMLElement): () => void {
  let checked: string | undefined;
  return () => {
    const src = field.value;
    if (src === checked) return;
    checked = src;
    note.textContent = field.validity.valid ? '' : INCOMPLETE;
    if (!src || !field.validity.valid) return;
    const warn = (): void => {
      if (src === checked) note.textContent = UNLOADABLE;
    };
    Object.assign(new Image(), { src, onerror: warn });
  };
}
