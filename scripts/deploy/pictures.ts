import { type Config, LOCAL_ID, picturesOf, SOURCE_CONFIG } from './config.ts';
import { failure, jsonOf, type Wrangler } from './wrangler.ts';

/** The title of the KV namespace that a deploy provides. None if the binding names the operator's own. */
export function namespaceTitle(config: Config): string | undefined {
  if ((picturesOf(config)?.id ?? LOCAL_ID) !== LOCAL_ID) return undefined;
  // Not after the database, whose name changes when a backup is restored.
  return `${config.name ?? 'slideboard'}-pictures`;
}

function findNamespace(wrangler: Wrangler, title: string): string | undefined {
  const namespaces = jsonOf<{ id: string; title: string }[]>(
    wrangler.capture(['kv', 'namespace', 'list', '--config', SOURCE_CONFIG]),
    'Could not list your KV namespaces, so nothing was deployed. An API token must be allowed to edit Workers KV Storage.',
  );
  return namespaces.find((namespace) => namespace.title === title)?.id;
}

/** Gives the id of the namespace that holds the editions' pictures. */
export function findOrCreateNamespace(wrangler: Wrangler, title: string): string {
  const existing = findNamespace(wrangler, title);
  if (existing) {
    console.log(`Using the KV namespace "${title}".`);
    return existing;
  }
  console.log(`Creating the KV namespace "${title}".`);
  // Captured, because wrangler's advice to paste the id into wrangler.toml is wrong here.
  const reply = wrangler.capture(['kv', 'namespace', 'create', title, '--config', SOURCE_CONFIG]);
  const created = findNamespace(wrangler, title);
  if (created) return created;
  throw failure(
    reply,
    reply.ok
      ? `The KV namespace "${title}" is not listed yet. Nothing was deployed; try again.`
      : `Could not create the KV namespace "${title}". Nothing was deployed.`,
  );
}
