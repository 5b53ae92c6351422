// Outside a shadow root, an event's target is the tag. So a page cannot tell that a key was typed into a field,
// or that a swipe was meant for the board. The events that the widget uses therefore stop here.

const STARTS = ['pointerdown', 'mousedown', 'touchstart'];
const SEQUELS = [
  'pointermove',
  'mousemove',
  'touchmove',
  'pointerup',
  'mouseup',
  'touchend',
  'pointercancel',
];

/** Escape and Tab stay the page's, for its dialogs, and so do its shortcuts with Ctrl or Command. */
function usesKey({ target, key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const element = target as Element;
  // AltGr, which types characters, shows as Ctrl and Alt together.
  if (/^(Escape|Tab)$/.test(key) || metaKey || (ctrlKey && !altKey)) return false;
  return element.matches(
    /^( |Enter)$/.test(key) ? 'input,select,textarea,button,summary' : 'input,select,textarea',
  );
}

function shieldKeys(root: ShadowRoot): void {
  /** The keys that are down, and whose `keydown` did not get past the root. The board stops its own. */
  const kept = new Set<string>();
  const onKey = (event: Event): void => {
    const { type, code } = event as KeyboardEvent;
    if (type === 'keydown') kept.add(code);
    if (type === 'keyup' ? kept.delete(code) : usesKey(event as KeyboardEvent)) event.stopPropagation();
  };
  for (const type of ['keydown', 'keypress', 'keyup']) root.addEventListener(type, onKey);
  root.host.addEventListener('keydown', (event) => kept.delete((event as KeyboardEvent).code));
}

function shieldGestures(root: ShadowRoot): void {
  let isOurs = false;
  const onGesture = (event: Event): void => {
    if (STARTS.includes(event.type)) isOurs = !!(event.target as Element).closest('.live,input,textarea');
    else if (event.type === 'pointermove' && !(event as PointerEvent).buttons) isOurs = false;
    if (isOurs) event.stopPropagation();
  };
  for (const type of [...STARTS, ...SEQUELS]) root.addEventListener(type, onGesture, { passive: true });
}

export function shield(root: ShadowRoot): void {
  shieldKeys(root);
  shieldGestures(root);
}
