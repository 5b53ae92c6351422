import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';

const FOLDER = 'tests/fixtures/releases';

/** Each release's files, as `npm run record` wrote them. */
export function releases() {
  return readdirSync(FOLDER).map((version) => {
    const text = (name) => readFileSync(`${FOLDER}/${version}/${name}`, 'utf8');
    return { version, text, json: (name) => JSON.parse(text(`${name}.json`)) };
  });
}

export function writeRelease(version, files) {
  mkdirSync(`${FOLDER}/${version}`, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    const text = typeof content === 'string' ? content : JSON.stringify(content, null, 1);
    writeFileSync(`${FOLDER}/${version}/${name}`, `${text}\n`);
  }
}
