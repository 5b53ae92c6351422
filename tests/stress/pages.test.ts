// The Worker's pages are not in the OpenAPI document, and anyone can write their addresses.
import { expect, onTestFinished, test } from 'vitest';
import { liveServer } from '../support/live-server.ts';
import { asText, odd } from './requests/values.ts';
import { dice, sized } from './run.ts';

const ADDRESSES = sized(200, 3000);
const MARKUP = '"><script>x</script>';

test(`${ADDRESSES} odd addresses of pages get a page or a refusal, and put no markup in it`, {
  timeout: 60_000 + ADDRESSES * 100,
}, async () => {
  const server = await liveServer();
  onTestFinished(server.stop);
  const roll = dice('pages');
  const league = await (await server.solver()).client.createLeague(MARKUP);
  const sound = {
    league: league.id,
    difficulty: 'easy',
    theme: 'dark',
    lang: 'pt_BR',
    numbers: '1',
    image: `${server.url}/${MARKUP}`,
    maxwidth: '300',
    maxheight: '1',
    format: 'json',
  };
  const oddly = (value) => roll.pick([value, value, value, value + MARKUP, asText(odd(roll))]);
  const search = (fields) =>
    new URLSearchParams(
      Object.entries(fields).flatMap(([name, value]) => (roll.chance(0.5) ? [[name, oddly(value)]] : [])),
    );

  const statuses = new Set();
  for (let sent = 0; sent < ADDRESSES; sent++) {
    const path = roll.pick(['/play', '/embed', '/oembed']);
    const address = `${server.url}${path}?${search({ ...sound, url: `${server.url}/play?${search(sound)}` })}`;
    const response = await fetch(address);
    const text = await response.text();
    const isPage = response.headers.get('Content-Type').startsWith('text/html');
    expect(isPage ? text : (JSON.parse(text).html ?? ''), address).not.toContain('<script>x');
    statuses.add(response.status);
  }
  // oEmbed asks for 501 when the format is not JSON.
  expect([...statuses].sort()).toEqual([200, 400, 404, 501]);
});
