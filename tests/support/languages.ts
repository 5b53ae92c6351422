import { readdirSync } from 'node:fs';

const codes = readdirSync('widget/languages').map((file) => file.replace('.ts', ''));

/** Every translation, by its language's code. */
export const LANGUAGES = Object.fromEntries(
  await Promise.all(
    codes.map(async (code) => [code, (await import(`../../widget/languages/${code}.ts`)).default]),
  ),
);
