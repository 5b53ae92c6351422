import { expect, test } from 'vitest';
import { parseTimeZone } from '../../../scripts/deploy/time-zone.ts';

test.each([
  [' europe / BERLIN ', 'Europe/Berlin'],
  ['america/new york', 'America/New_York'],
  ['"new york"', 'America/New_York'],
  ['São Paulo', 'America/Sao_Paulo'],
  ['port au prince', 'America/Port-au-Prince'],
  ["St. John's", 'America/St_Johns'],
  ['kolkata', 'Asia/Kolkata'],
  ['europe/kyiv', 'Europe/Kyiv'],
  ['US/Pacific', 'America/Los_Angeles'],
  ['japan', 'Asia/Tokyo'],
  ['utc', 'UTC'],
  ['Etc/UTC', 'UTC'],
])('%s is read as %s', (typed, zone) => {
  expect(parseTimeZone(typed)).toEqual({ ok: true, zone });
});

test.each([
  ...['EST', 'bst', 'IST', 'CEST', 'PT'].map((typed) => [typed, 'abbreviation']),
  ...['+02:00', 'UTC+2', 'gmt - 5', '-0800', '5.5'].map((typed) => [typed, 'offset']),
  ...['Mars/Olympus', 'york', 'Europe', '', '/'].map((typed) => [typed, 'not a known time zone']),
])('"%s" is refused: %s', (typed, reason) => {
  expect(parseTimeZone(typed)).toEqual({ ok: false, problem: expect.stringContaining(reason) });
});

test('every zone that the runtime lists is read as itself', () => {
  for (const zone of Intl.supportedValuesOf('timeZone')) {
    expect(parseTimeZone(zone.toLowerCase())).toEqual({ ok: true, zone });
  }
});
