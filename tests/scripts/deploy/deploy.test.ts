import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { experimental_readRawConfig } from 'wrangler';
import { projectConfig } from '../../../cli/init/config.ts';
import { missingSettings } from '../../../cli/init/upgrade.ts';
import { type Account, Project, ROOT, SETTINGS, withStandIn } from './project.ts';

const ours = (path) => readFileSync(join(ROOT, path), 'utf8');
const BERLIN = ['--time-zone', 'berlin'];
const IN_TOKYO = { vars: { DAY_TIME_ZONE: 'Asia/Tokyo' } };

const liveZone = (project: Project): unknown => project.account.worker?.vars?.DAY_TIME_ZONE;

describe('a deploy', () => {
  test('creates the database, migrates, deploys and prints the lines to embed', async () => {
    const project = withStandIn({ databases: [{ name: 'slideboard-old', uuid: 'other-id' }] });
    const toml = project.read('wrangler.toml');
    const { code, output } = await project.run([], { input: 'new york\n' });

    expect(code, output).toBe(0);
    expect(project.account.calls.filter((call) => /create|apply|^deploy$/.test(call))).toEqual([
      'd1 create slideboard',
      'kv namespace create slideboard-pictures',
      'd1 migrations apply DB',
      'deploy',
    ]);
    expect(project.account.worker).toEqual({
      ...SETTINGS,
      vars: { ...SETTINGS.vars, DAY_TIME_ZONE: 'America/New_York' },
      d1_databases: [{ ...SETTINGS.d1_databases?.[0], database_id: 'created-id' }],
      kv_namespaces: [{ binding: 'PICTURES', id: 'created-kv-id' }],
    });
    expect(output).toContain(
      '<script type="module" src="https://slideboard.club.workers.dev/widget.js"></script>',
    );
    expect(output).toContain('<slideboard-daily></slideboard-daily>');
    expect(project.read('wrangler.toml')).toBe(toml);
  });

  test('is harmless the second time', async () => {
    const project = withStandIn();
    await project.run(BERLIN);
    const { databases, namespaces, worker } = project.account;
    expect((await project.run([])).code).toBe(0);
    expect(project.account).toMatchObject({ databases, namespaces, worker });
    expect(project.account.calls.filter((call) => call.includes('create'))).toHaveLength(2);
  });

  test('is not upset by a notice before the JSON, or by a damaged wrangler.deploy.json', async () => {
    const project = withStandIn({ notice: 'Proxy environment variables detected.\n' });
    project.write('wrangler.deploy.json', '{');
    expect((await project.run([], { input: 'utc' })).code).toBe(0);
  });

  test('lets wrangler log in and choose an account on a terminal', async () => {
    const project = withStandIn({ loggedOut: true, severalAccounts: true, operatorAnswers: true });
    expect((await project.run(BERLIN, { terminal: true })).code).toBe(0);
  });

  test('gives every command the account in wrangler.toml', async () => {
    const project = withStandIn({ severalAccounts: true }, { account_id: 'a1' });
    expect((await project.run(BERLIN)).code).toBe(0);
  });

  test.each<[string, Partial<Account>, RegExp]>([
    ['nobody is logged in', { loggedOut: true }, /npx wrangler login/],
    ['there are several accounts', { severalAccounts: true }, /Club.*CLOUDFLARE_ACCOUNT_ID/s],
    ['the token lacks D1', { failures: { 'd1 list': 'Authentication error' } }, /Authentication error/],
    ['the create fails', { failures: { 'd1 create slideboard': 'Too many' } }, /Too many.*not create/s],
    ['the token lacks KV', { failures: { 'kv namespace list': 'Denied' } }, /Denied.*Workers KV Storage/s],
    [
      'the namespace cannot be created',
      { failures: { 'kv namespace create slideboard-pictures': 'Too many' } },
      /Too many.*not create the KV/s,
    ],
    ['a migration fails', { failures: { 'd1 migrations apply DB': 'Bad SQL' } }, /did not finish/],
    ['the migrations are declined', { declines: 'migrations' }, /were not applied/],
    ['the upload meets code 10063', { noSubdomain: true }, /no workers.dev subdomain.*Open Workers & Pages/s],
    [
      'wrangler cannot ask for a subdomain',
      {
        failures: {
          deploy:
            'You can either deploy your worker to one or more routes, or register a workers.dev subdomain here',
        },
      },
      /Open Workers & Pages/,
    ],
    ['the upload fails', { failures: { deploy: 'Too large' } }, /Too large.*safe to try again/s],
    ['the upload is declined', { declines: 'deploy' }, /stopped before it deployed/],
  ])('stops with a reason when %s', async (_when, account, reason) => {
    const project = withStandIn(account);
    const { code, output } = await project.run(BERLIN);
    expect(code).toBe(1);
    expect(output).toMatch(reason);
    expect(output).not.toMatch(/widget\.js|^\s+at /m);
    expect(project.account.worker).toBeUndefined();
  });

  test('says so when wrangler is not installed', async () => {
    expect((await new Project().run(BERLIN)).output).toContain('Run npm install');
  });
});

describe('the store of pictures', () => {
  const namespaces = [
    { id: 'other', title: 'slideboard-pictures-old' },
    { id: 'ours', title: 'slideboard-pictures' },
  ];

  test.each([
    ['is found by its title from a fresh clone', 'local', 'ours'],
    ["stays the operator's own if wrangler.toml names one", 'other', 'other'],
  ])('%s', async (_name, id, deployed) => {
    const project = withStandIn({ namespaces }, { kv_namespaces: [{ binding: 'PICTURES', id }] });
    expect((await project.run(BERLIN)).code).toBe(0);
    expect(project.account.worker?.kv_namespaces).toEqual([{ binding: 'PICTURES', id: deployed }]);
    expect(project.account.namespaces).toEqual(namespaces);
  });

  test('is in the project that init writes', () => {
    expect(projectConfig(ROOT)).toContain('[[kv_namespaces]]\nbinding = "PICTURES"');
  });
});

describe.each([
  ['a clone', { 'cli/init/required.toml': ours('cli/init/required.toml') }],
  [
    'a project from init',
    {
      'node_modules/slideboard/package.json': '{ "name": "slideboard" }',
      'node_modules/slideboard/wrangler.toml': ours('wrangler.toml'),
    },
  ],
])('in %s, a deploy stops before it asks Cloudflare anything', (_, files) => {
  const { durable_objects: objects, migrations, ratelimits } = SETTINGS;
  const without = (list, missing) => list.filter(({ name }) => name !== missing);

  test.each([
    [
      'the pictures',
      { kv_namespaces: undefined },
      /\[\[kv_namespaces]]\nbinding = "PICTURES".*id = "local"/s,
    ],
    [
      'the senders of webhooks',
      {
        durable_objects: { bindings: without(objects.bindings, 'WEBHOOK_SENDERS') },
        migrations: migrations.slice(0, 1),
      },
      /name = "WEBHOOK_SENDERS".*\[\[migrations]]\ntag = "v2"/s,
    ],
    ['a migration', { migrations: migrations.slice(0, 1) }, /\[\[migrations]]\ntag = "v2"/],
    ['a rate limit', { ratelimits: without(ratelimits, 'LONG_WRITE_LIMIT') }, /name = "LONG_WRITE_LIMIT"/],
    ['a flag', { compatibility_flags: undefined }, /compatibility_flags = \["global_fetch_strictly_public"]/],
  ])('and prints the lines for %s', async (_, settings, lines) => {
    const project = withStandIn({}, settings);
    for (const [path, text] of Object.entries(files)) project.write(path, text);
    const { code, output } = await project.run(BERLIN);
    expect([code, output]).toEqual([1, expect.stringContaining('needs more than wrangler.toml has')]);
    expect(output).toMatch(lines);
    expect(project.account.calls).toEqual([]);
  });
});

test('what a clone requires is what wrangler.toml ships with', () => {
  const read = (config) => experimental_readRawConfig({ config }).rawConfig;
  const swapped = (path) =>
    read(join(ROOT, path.endsWith('required.toml') ? 'wrangler.toml' : 'cli/init/required.toml'));
  expect(missingSettings(ROOT, read)).toBeUndefined();
  expect(missingSettings(ROOT, swapped), 'Add this to cli/init/required.toml too.').toBeUndefined();
});

describe('the time zone', () => {
  test('is asked for again after a bad answer', async () => {
    const project = withStandIn();
    const { output } = await project.run([], { terminal: true, input: 'EST\nchicago\n' });
    expect(output).toContain('ambiguous');
    expect(liveZone(project)).toBe('America/Chicago');
  });

  test("defaults to the one in wrangler.toml, else to this machine's", async () => {
    const projects = [withStandIn({}, IN_TOKYO), withStandIn()];
    await Promise.all(projects.map((project) => project.run([], { terminal: true, input: '\n' })));
    expect(projects.map(liveZone)).toEqual(['Asia/Tokyo', 'Pacific/Auckland']);
  });

  test.each(['Europe/Oslo', 'UTC'])('stays %s in an upgrade from a fresh clone', async (zone) => {
    const project = withStandIn({ worker: { vars: { DAY_TIME_ZONE: zone } } }, IN_TOKYO);
    expect((await project.run([])).code).toBe(0);
    expect(liveZone(project)).toBe(zone);
  });

  test('is remembered from a first run that stopped halfway', async () => {
    const project = withStandIn({ declines: 'migrations' });
    await project.run(BERLIN);
    expect((await project.run([])).output).toContain('midnight in Europe/Berlin');
  });

  test('is not waited for when a pipe stays silent', async () => {
    expect((await withStandIn({ worker: IN_TOKYO }).run([], { input: null })).code).toBe(0);
  });

  test.each<[string, Partial<Account>, string]>([
    ['there is nobody to ask', {}, ''],
    ['the piped answer is bad', { worker: IN_TOKYO }, 'nowhere\n'],
    ['the running Worker cannot be read', { failures: { 'deployments status': 'Timed out' } }, '\n'],
  ])('is not guessed when %s', async (_when, account, input) => {
    const project = withStandIn(account);
    const { code, output } = await project.run([], { input });
    expect(code).toBe(1);
    expect(output).toContain('--time-zone');
    expect(project.account.databases).toEqual([]);
  });
});

describe('the flags', () => {
  test.each([
    ['--help', 0, 'Usage'],
    ['--dryrun', 1, 'Usage'],
    ['--time-zone=UTC+2', 1, 'offset'],
  ])('%s is answered without running wrangler', async (flag, code, text) => {
    const project = withStandIn();
    expect(await project.run([flag])).toEqual({ code, output: expect.stringContaining(text) });
    expect(project.account.calls).toEqual([]);
  });

  test('count even when npm keeps them for itself', async () => {
    const project = withStandIn({ loggedOut: true });
    const env = { npm_config_dry_run: 'true', npm_config_time_zone: 'oslo' };
    expect((await project.run([], { env })).output).toContain('Europe/Oslo');
    expect(project.account.calls).toEqual(['deploy --dry-run']);
  });
});

describe('a dry run', () => {
  test('leaves no zone behind for a real deploy, and keeps the record of one', async () => {
    const project = withStandIn();
    await project.run(['--dry-run', '--time-zone', 'oslo']);
    expect((await project.run([])).code).toBe(1);

    await project.run(BERLIN);
    const record = project.read('wrangler.deploy.json');
    await project.run(['--dry-run', '--time-zone', 'oslo']);
    expect(project.read('wrangler.deploy.json')).toBe(record);
  });

  test('passes with the real wrangler and our settings', async () => {
    const project = new Project();
    mkdirSync(join(project.directory, 'node_modules'));
    symlinkSync(
      join(ROOT, 'node_modules/wrangler'),
      join(project.directory, 'node_modules/wrangler'),
      'junction',
    );
    const classes = SETTINGS.durable_objects?.bindings.map(
      (object) => `export class ${object.class_name} {}`,
    );
    project.write(`${SETTINGS.main}`, ['export default { fetch() {} };', ...(classes ?? [])].join('\n'));
    project.write(`${SETTINGS.assets?.directory}/widget.js`, '');

    const { code, output } = await project.run(['--dry-run', ...BERLIN]);
    expect(code, output).toBe(0);
    expect(output).toContain('env.DAY_TIME_ZONE ("Europe/Berlin")');
    expect(output).toContain('env.DB (slideboard)');
    expect(output).toContain('env.PICTURES');
    for (const { name } of SETTINGS.ratelimits ?? []) expect(output).toContain(`env.${name}`);
  });
});
