import { DATABASE_BINDING, DEPLOY_CONFIG, SOURCE_CONFIG } from './config.ts';
import { DeployError } from './error.ts';
import { failure, jsonOf, type Wrangler } from './wrangler.ts';

function findDatabase(wrangler: Wrangler, name: string): string | undefined {
  // `d1 info` would look up the id in wrangler.toml, which names only the local database.
  const reply = wrangler.capture(['d1', 'list', '--json', '--config', SOURCE_CONFIG]);
  const databases = jsonOf<{ name: string; uuid: string }[]>(reply, 'Could not list your D1 databases.');
  return databases.find((database) => database.name === name)?.uuid;
}

/** Gives the database's id. Remote migrations need it, so wrangler's own provisioning comes too late. */
export function findOrCreateDatabase(wrangler: Wrangler, name: string): string {
  const existing = findDatabase(wrangler, name);
  if (existing) {
    console.log(`Using the database "${name}".`);
    return existing;
  }
  console.log(`Creating the database "${name}".`);
  // Captured, because wrangler's advice to paste the id into wrangler.toml is wrong here.
  const reply = wrangler.capture(['d1', 'create', name, '--config', SOURCE_CONFIG]);
  // `d1 create` has no JSON output, so the id comes from the list.
  const created = findDatabase(wrangler, name);
  if (created) return created;
  throw failure(
    reply,
    reply.ok
      ? `The database "${name}" is not listed yet. Nothing was deployed; try again.`
      : `Could not create the database "${name}". Nothing was deployed.`,
  );
}

export function migrate(wrangler: Wrangler): void {
  const target = [DATABASE_BINDING, '--remote', '--config', DEPLOY_CONFIG];
  if (!wrangler.attach(['d1', 'migrations', 'apply', ...target])) {
    throw new DeployError('The migrations did not finish, so the Worker was not deployed.');
  }
  // Wrangler also exits with 0 when the operator answers "no", so ask it what is left.
  const left = wrangler.capture(['d1', 'migrations', 'list', ...target]);
  if (!left.ok) throw failure(left, 'Could not check the migrations, so the Worker was not deployed.');
  if (!left.stdout.includes('No migrations to apply')) {
    throw new DeployError(
      'Some migrations were not applied, so the Worker was not deployed. It needs them all.',
    );
  }
}
