import type { Session } from '../admin/session.ts';

/** One listener for `dragover`, `dragleave` and `drop`, which takes one file. */
export function dropListener(session: Session, use: (file: File) => void): (event: DragEvent) => void {
  return (event) => {
    const { type, dataTransfer } = event;
    const isTyping = event.target instanceof HTMLInputElement && !dataTransfer?.types.includes('Files');
    if (isTyping) return;
    event.preventDefault();
    (event.currentTarget as Element).toggleAttribute('data-over', type === 'dragover');
    if (type !== 'drop') return;
    const [file, another] = dataTransfer?.files ?? [];
    if (another) session.say('A day takes one picture. Drop them one at a time.', true);
    else if (file) use(file);
    else session.say('That is not a file. Save the picture on your device first, then drop it here.', true);
  };
}

/** A file that misses its target would be opened by the browser, in place of the studio. */
export function ignoreStrayDrop(event: DragEvent): void {
  if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
}
