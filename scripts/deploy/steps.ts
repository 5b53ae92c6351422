import { askTimeZone } from './ask-time-zone.ts';
import {
  configuredZone,
  DEPLOY_CONFIG,
  DRY_RUN_DATABASE_ID,
  databaseName,
  makeDeployConfig,
  readLastRun,
  readSourceConfig,
  writeDeployConfig,
} from './config.ts';
import { findOrCreateDatabase, migrate } from './database.ts';
import { DeployError } from './error.ts';
import { readLiveZone } from './live-zone.ts';
import { ensureLogin } from './login.ts';
import { findOrCreateNamespace, namespaceTitle } from './pictures.ts';
import { publish } from './publish.ts';
import { makeSummary } from './summary.ts';
import { findWrangler } from './wrangler.ts';

export async function deploy(directory: string, givenZone: string | undefined): Promise<void> {
  // A named environment inherits neither the variables nor the database that are filled in here.
  if (process.env.CLOUDFLARE_ENV) {
    throw new DeployError('Named wrangler environments are not supported. Unset CLOUDFLARE_ENV.');
  }
  const source = readSourceConfig(directory);
  const name = databaseName(source);
  const wrangler = findWrangler(directory, source.account_id);

  // Comes before the question, whose default is the running Worker's zone.
  console.log('Checking your Cloudflare login.');
  ensureLogin(wrangler);
  const zone =
    givenZone ??
    (await askTimeZone(readLiveZone(wrangler) ?? readLastRun(directory)?.zone ?? configuredZone(source)));
  console.log(`The day turns at midnight in ${zone}.`);

  const databaseId = findOrCreateDatabase(wrangler, name);
  const title = namespaceTitle(source);
  const namespaceId = title && findOrCreateNamespace(wrangler, title);
  writeDeployConfig(directory, makeDeployConfig(source, { databaseId, namespaceId }, zone));
  migrate(wrangler);
  console.log(`\n${makeSummary(publish(wrangler))}`);
}

export async function dryRun(directory: string, givenZone: string | undefined): Promise<void> {
  const source = readSourceConfig(directory);
  const name = databaseName(source);
  const lastRun = readLastRun(directory);
  const zone = givenZone ?? (await askTimeZone(lastRun?.zone ?? configuredZone(source)));

  writeDeployConfig(directory, makeDeployConfig(source, { databaseId: DRY_RUN_DATABASE_ID }, zone));
  try {
    if (!findWrangler(directory).attach(['deploy', '--dry-run', '--config', DEPLOY_CONFIG])) {
      throw new DeployError('The dry run failed; see above.');
    }
  } finally {
    // Trying out a zone must not replace the record of a real deploy.
    if (lastRun) writeDeployConfig(directory, lastRun.text);
  }
  console.log(`
The dry run passed, and nothing changed on Cloudflare. A real run would find or create the
database "${name}", migrate it, and deploy with the day turning at midnight in ${zone}.`);
  const title = namespaceTitle(source);
  if (title) console.log(`It would also find or create the KV namespace "${title}".`);
}
