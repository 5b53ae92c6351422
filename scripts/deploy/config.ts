import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { missingSettings } from '../../cli/init/upgrade.ts';
import { DeployError, messageOf } from './error.ts';
import { parseTimeZone } from './time-zone.ts';
import { findWrangler } from './wrangler.ts';

export const SOURCE_CONFIG = 'wrangler.toml';
/** Lies beside wrangler.toml, so that the relative paths copied from there still hold. */
export const DEPLOY_CONFIG = 'wrangler.deploy.json';
/** Stands in for the id in a dry run, and marks the file as no record of a deploy. */
export const DRY_RUN_DATABASE_ID = '00000000-0000-0000-0000-000000000000';

export const DATABASE_BINDING = 'DB';
const PICTURES_BINDING = 'PICTURES';
/** The id that wrangler.toml ships with, which names nothing on Cloudflare. */
export const LOCAL_ID = 'local';
export const ZONE_VARIABLE = 'DAY_TIME_ZONE';

interface DatabaseBinding {
  binding: string;
  database_name?: string;
  database_id?: string;
}

interface NamespaceBinding {
  binding: string;
  id?: string;
}

/** What a deploy has found or created. Without `namespaceId`, the KV bindings stay as they are. */
interface Resources {
  databaseId: string;
  namespaceId?: string | undefined;
}

/** The settings that a deploy reads. All others pass through untouched. */
export interface Config {
  name?: string;
  account_id?: string;
  vars?: Record<string, unknown>;
  d1_databases?: DatabaseBinding[];
  kv_namespaces?: NamespaceBinding[];
}

export function picturesOf(config: Config): NamespaceBinding | undefined {
  return config.kv_namespaces?.find(({ binding }) => binding === PICTURES_BINDING);
}

function databaseOf(config: Config): DatabaseBinding | undefined {
  return config.d1_databases?.find(({ binding }) => binding === DATABASE_BINDING);
}

export function databaseName(config: Config): string {
  const name = databaseOf(config)?.database_name;
  if (name) return name;
  throw new DeployError(`${SOURCE_CONFIG} needs a D1 binding "${DATABASE_BINDING}" with a database_name.`);
}

export function readSourceConfig(directory: string): Config {
  const path = join(directory, SOURCE_CONFIG);
  if (!existsSync(path)) throw new DeployError(`There is no ${SOURCE_CONFIG} in ${directory}.`);
  const wrangler = findWrangler(directory);
  let config: Config;
  try {
    config = wrangler.readConfig(path) as Config;
  } catch (error) {
    throw new DeployError(`Could not read ${SOURCE_CONFIG}: ${messageOf(error)}`);
  }
  const missing = missingSettings(directory, wrangler.readConfig);
  if (missing) throw new DeployError(missing);
  return config;
}

/** The zone in wrangler.toml, if the operator chose it. UTC is only what the file ships with. */
export function configuredZone(config: Config): string | undefined {
  const parsed = parseTimeZone(String(config.vars?.[ZONE_VARIABLE] ?? 'UTC'));
  if (!parsed.ok) throw new DeployError(`${ZONE_VARIABLE} in ${SOURCE_CONFIG}: ${parsed.problem}`);
  return parsed.zone === 'UTC' ? undefined : parsed.zone;
}

/** What the last real run in this directory wrote. The file is disposable, so damage counts as absence. */
export function readLastRun(directory: string): { text: string; zone: string } | undefined {
  try {
    const text = readFileSync(join(directory, DEPLOY_CONFIG), 'utf8');
    const config: Config = JSON.parse(text);
    const parsed = parseTimeZone(String(config.vars?.[ZONE_VARIABLE]));
    if (!parsed.ok || databaseOf(config)?.database_id === DRY_RUN_DATABASE_ID) return undefined;
    return { text, zone: parsed.zone };
  } catch {
    return undefined;
  }
}

export function makeDeployConfig(
  source: Config,
  { databaseId, namespaceId }: Resources,
  zone: string,
): string {
  const config: Config = {
    ...source,
    vars: { ...source.vars, [ZONE_VARIABLE]: zone },
    d1_databases: source.d1_databases?.map((database) =>
      database.binding === DATABASE_BINDING ? { ...database, database_id: databaseId } : database,
    ),
    kv_namespaces: source.kv_namespaces?.map((namespace) =>
      namespaceId && namespace.binding === PICTURES_BINDING ? { ...namespace, id: namespaceId } : namespace,
    ),
  };
  return `${JSON.stringify(config, null, 2)}\n`;
}

export function writeDeployConfig(directory: string, text: string): void {
  writeFileSync(join(directory, DEPLOY_CONFIG), text);
}
