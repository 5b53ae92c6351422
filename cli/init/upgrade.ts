import { join } from 'node:path';
import { CONFIG, projectConfig } from './config.ts';
import { findPackage } from './manifest.ts';

type Table = Partial<Record<string, unknown>>;

/** Lists whose every item the Worker relies on. Others, such as the hours of the crons, are the operator's choice. */
const REQUIRED_LISTS = ['run_worker_first', 'compatibility_flags'];

/** Bindings and flags that the Worker runs without, and what is lost then. */
const OPTIONAL_SETTINGS = new Map<unknown, string>([
  ['PICTURES', 'editions cannot have pictures or a logo'],
  [
    'global_fetch_strictly_public',
    "a webhook to a host in the Worker's own zone would bypass that zone's firewall",
  ],
  ['LONG_WRITE_LIMIT', 'very long solves and messages have no rate limit of their own'],
  ['WEBHOOK_SENDERS', 'there can be no webhooks'],
]);

/** Class migrations that are needed only with an optional binding. */
const BINDING_OF_MIGRATION = new Map<unknown, string>([['v2', 'WEBHOOK_SENDERS']]);

interface Advice {
  text: string;
  /** The binding or the class migration that it adds. */
  id?: unknown;
  /** What the Worker lacks until it is followed. Without this, the Worker cannot run. */
  loss?: string | undefined;
}

/** Messages for the operator. `required` stops a start or a deploy, and `optional` does not. */
interface Missing {
  required?: string;
  optional?: string;
}

/** What the Worker or wrangler knows a binding or a class migration by. */
function idOf(table: Table): unknown {
  return table.binding ?? table.tag ?? table.name;
}

/** Advice for each setting that `needed` has and `present` lacks. `blocks` are the paragraphs of its file. */
function compare(needed: Table, present: Table, blocks: string[], path: string[]): Advice[] {
  const add = (header: string, id: unknown): Advice => ({
    text: `Add:\n\n${blocks.find((block) => block.includes(header) && block.includes(`"${id}"`)) ?? `${header} for "${id}"`}`,
    id,
    loss: OPTIONAL_SETTINGS.get(id),
  });
  if (needed.binding && needed.binding !== present.binding)
    return [add(`[${path.join('.')}]`, needed.binding)];

  return Object.entries(needed).flatMap(([key, value]) => {
    const held = present[key];
    if (key === 'compatibility_date') {
      return held && String(held) >= String(value) ? [] : [{ text: `Set ${key} to "${value}".` }];
    }
    if (typeof value !== 'object') return [];
    if (!Array.isArray(value)) return compare(Object(value), Object(held), blocks, [...path, key]);

    const name = [...path, key].join('.');
    const items: unknown[] = Array.isArray(held) ? held : [];
    return value.flatMap((item: string | Table) => {
      if (typeof item === 'object') {
        return items.some((other) => idOf(Object(other)) === idOf(item))
          ? []
          : [add(`[[${name}]]`, idOf(item))];
      }
      const lacking = REQUIRED_LISTS.includes(key) ? held !== true && !items.includes(item) : !held;
      const isNewSetting = !held && path.length === 0;
      const text = isNewSetting
        ? `Add as its first line:\n\n${key} = ["${item}"]`
        : `Add "${item}" to the list ${name}.`;
      return lacking ? [{ text, loss: OPTIONAL_SETTINGS.get(item) }] : [];
    });
  });
}

/** Makes one piece of advice of an optional binding and its migration, where both are missing. */
function joinMigrations(advice: Advice[]): Advice[] {
  const bindingOf = ({ id }: Advice): Advice | undefined =>
    advice.find((other) => other.id && other.id === BINDING_OF_MIGRATION.get(id));
  return advice
    .filter((one) => !bindingOf(one))
    .map((one) => {
      const migrations = advice.filter((other) => bindingOf(other) === one);
      return { ...one, text: [one, ...migrations].map(({ text }) => text).join('\n\n') };
    });
}

/**
 * What the operator must add to the wrangler.toml in `folder` for the installed package, if anything.
 * The file is theirs, so an upgrade never edits it.
 */
export function missingSettings(folder: string, readConfig: (path: string) => unknown): Missing {
  let packageFolder: string;
  try {
    packageFolder = findPackage(join(folder, CONFIG));
  } catch {
    // The Worker does not come from the package.
    return {};
  }
  const read = (from: string): Table => Object(readConfig(join(from, CONFIG)));
  const blocks = projectConfig(packageFolder)
    .trim()
    .split(/\n{2,}/);
  const advice = joinMigrations(compare(read(packageFolder), read(folder), blocks, []));
  if (advice.length === 0) return {};
  if (advice.every(({ loss }) => loss)) {
    const notes = advice.map(({ text, loss }) => `With this ${CONFIG}, ${loss}. ${text}`);
    return { optional: notes.join('\n\n') };
  }
  const headline = `This version of Slideboard needs more than ${CONFIG} has.`;
  return { required: [headline, ...advice.map(({ text }) => text)].join('\n\n') };
}
