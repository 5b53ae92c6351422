// Everything printed passes through here, as names and error details come from other people's servers.

/** Escape codes, and the characters that break a line or turn its direction. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Text that a terminal can only show, on one line. */
export function harmless(text: string): string {
  return text.replace(UNSAFE, '\ufffd');
}

/** Prints each line of `text` harmless. Foreign text that must keep to one line needs `harmless` first. */
export function print(text: string): void {
  process.stdout.write(`${text.split('\n').map(harmless).join('\n')}\n`);
}

export function warn(line: string): void {
  process.stderr.write(`${harmless(line)}\n`);
}

/** One line, with a space after each colon and comma. */
export function printJson(value: object): void {
  const line = JSON.stringify(value, null, 1)
    .replace(/(?<=[[{])\n *|\n *(?=[\]}])/g, '')
    .replace(/\n */g, ' ');
  print(line.replace(UNSAFE, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`));
}

/** Whether `stream` is a terminal that can move its cursor. */
export function canRedraw(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== 'dumb';
}
