import { SOURCE_CONFIG, ZONE_VARIABLE } from './config.ts';
import { jsonOf, type Wrangler } from './wrangler.ts';

/** 10007 and 10090 are the API's codes for a Worker that does not exist. */
const NEVER_DEPLOYED = /\[code: (10007|10090)\]|has no deployments/;
const UNREADABLE =
  'Could not find out which time zone the deployed Worker uses. Try again, or name it with --time-zone.';

interface Deployment {
  versions: { version_id: string; percentage: number }[];
}

interface Version {
  resources: { bindings?: { name: string; text?: string }[] };
}

/** The zone of the running Worker, if there is one. A fresh clone has no other record of it. */
export function readLiveZone(wrangler: Wrangler): string | undefined {
  const flags = ['--json', '--config', SOURCE_CONFIG];
  const status = wrangler.capture(['deployments', 'status', ...flags]);
  if (!status.ok && NEVER_DEPLOYED.test(status.text)) return undefined;
  const [busiest] = jsonOf<Deployment>(status, UNREADABLE).versions.sort(
    (a, b) => b.percentage - a.percentage,
  );
  if (!busiest) return undefined;
  const version = jsonOf<Version>(
    wrangler.capture(['versions', 'view', busiest.version_id, ...flags]),
    UNREADABLE,
  );
  return version.resources.bindings?.find(({ name }) => name === ZONE_VARIABLE)?.text;
}
