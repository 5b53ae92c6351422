// What 10,000 moves add to a request on workerd: reading the body, validation, parsing and replay.
import { median, table, targets } from './report.ts';
import { rig } from './rig.ts';

const board = { width: 4, height: 4, tiles: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0] };
const list = (left, right) => Array(5000).fill([left, right]).flat();
const FORMATS = {
  'two moves': { moves: 'LR' },
  letters: { moves: list('L', 'R').join('') },
  'spaced letters': { moves: list('l', 'r').join(' ') },
  words: { moves: list('LEFT', 'right').join(', ') },
  'words on lines': { moves: list('left', 'right').join('\r\n') },
  'a numbered list': {
    moves: list('left', 'right')
      .map((word, at) => `${at + 1}. ${word}`)
      .join('\n'),
  },
  'repeat signs': { moves: list('L x1', 'R x1').join('; ') },
  'repeat counts': { moves: 'L2R2'.repeat(2500) },
  'tile notation': { moves: 'R2L2'.repeat(2500), notation: 'tile' },
  arrows: { moves: list('←', '→').join('') },
  'emoji arrows': { moves: list('⬅️', '➡️').join(' ') },
  'full-width letters': { moves: list('Ｌ', 'Ｒ').join('、') },
  'an array of words': { moves: list('left', 'right') },
  'an array of tiles': { moves: list(15, 15) },
  'tiles as text': { moves: list(15, 15).join(' ') },
};

const { online, stop } = await rig();
const times = Object.fromEntries(Object.keys(FORMATS).map((format) => [format, []]));
await online(async (send) => {
  for (let round = 0; round < 150; round++) {
    for (const [format, fields] of Object.entries(FORMATS)) {
      const { ms } = await send({ path: '/verify', body: { board, ...fields } });
      if (round >= 50) times[format].push(ms);
    }
  }
}).finally(stop);

const rows = Object.entries(times).map(([format, ms]) => [
  format,
  median(ms),
  median(ms) - median(times['two moves']),
]);
table('Replay of 10,000 moves', ['format', 'ms for the request', 'ms over two moves'], rows);
targets([['ms for the slowest format', Math.max(...rows.map((row) => row[2])), 'at most', 2]]);
