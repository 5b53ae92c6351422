// Debian's WordPress on a loopback port, with a MariaDB of its own.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { vi } from 'vitest';
import { freePort } from '../support/free-port.ts';

const run = promisify(execFile);
const SOURCE = '/usr/share/wordpress';
export const PASSWORD = 'a password for the test';

/** PHP looks for `time` in the plugin's namespace first, so the plugin can share the Worker's clock. */
const TEST_PLUGIN = String.raw`<?php
namespace Slideboard { function time() { return \time() + (int) file_get_contents(ABSPATH . 'clock'); } }
namespace {
  function wp_mail() { return true; }
  add_filter('http_request_host_is_external', fn($is, $host) => in_array($host, ['localhost', '127.0.0.1']), 10, 2);
  add_filter('http_allowed_safe_ports', fn($ports, $host, $url) => [parse_url($url, PHP_URL_PORT)], 10, 3);
}`;

export async function startWordPress() {
  if (!existsSync(SOURCE))
    throw new Error('WordPress is missing. docs/maintainers/contributing.md lists the packages.');
  const folder = mkdtempSync(join(tmpdir(), 'wordpress-'));
  const [root, socket, log] = ['site', 'socket', 'php.log'].map((name) => join(folder, name));
  const url = `http://127.0.0.1:${await freePort()}`;
  const children = [];
  // Each in a group of its own, since PHP's server forks.
  const launch = (command, args, env = {}) =>
    children.push(spawn(command, args, { detached: true, stdio: 'ignore', env: { ...process.env, ...env } }));
  const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 200 });

  const site = {
    url,
    root,
    /** Runs PHP inside WordPress, with `input` as `$input`, and gives what it returns. */
    async php(code, input = null, before = '') {
      const program = `${before} $_SERVER['HTTP_HOST'] = '${new URL(url).host}'; require '${root}/wp-load.php';
        require_once ABSPATH . 'wp-admin/includes/admin.php';
        echo json_encode((function ($input) { ${code} })(json_decode($argv[1], true)));`;
      return JSON.parse((await run('php', ['-r', program, '--', JSON.stringify(input)])).stdout);
    },
    setClock: (now) => writeFileSync(join(root, 'clock'), `${Math.round((now - Date.now()) / 1000)}`),
    /** PHP's errors, warnings and notices that name the plugin. */
    complaints: () =>
      readFileSync(log, 'utf8')
        .split('\n')
        .filter((line) => /slideboard/i.test(line.replaceAll(folder, ''))),
    async stop() {
      for (const child of children.filter(({ pid, exitCode }) => pid && exitCode === null)) {
        process.kill(-child.pid, 'SIGKILL');
        await once(child, 'exit');
      }
      rmSync(folder, { recursive: true, force: true });
    },
  };

  async function install() {
    const database = ['--no-defaults', `--datadir=${folder}/data`, `--user=${userInfo().username}`];
    await run('cp', ['-rL', SOURCE, root]);
    await run('mariadb-install-db', [...database, '--auth-root-authentication-method=normal']);
    launch('/usr/sbin/mariadbd', [...database, `--socket=${socket}`, '--skip-networking']);
    await until(() =>
      run('mariadb', ['--no-defaults', '-S', socket, '-uroot', '-e', 'create database site']),
    );

    const constants = {
      DB_NAME: 'site',
      DB_USER: 'root',
      DB_PASSWORD: '',
      DB_HOST: `localhost:${socket}`,
      DB_CHARSET: 'utf8mb4',
      WP_HOME: url,
      WP_SITEURL: url,
      WP_HTTP_BLOCK_EXTERNAL: true,
      DISABLE_WP_CRON: true,
      FS_METHOD: 'direct',
      WP_DEBUG: true,
      WP_DEBUG_DISPLAY: false,
      WP_DEBUG_LOG: log,
    };
    const lines = Object.entries(constants).map(
      ([name, value]) => `define('${name}', ${JSON.stringify(value)});`,
    );
    writeFileSync(
      join(root, 'wp-config.php'),
      `<?php ${lines.join('\n')} $table_prefix = 'wp_'; require_once ABSPATH . 'wp-settings.php';`,
    );
    writeFileSync(log, '');
    mkdirSync(join(root, 'wp-content/mu-plugins'));
    writeFileSync(join(root, 'wp-content/mu-plugins/test.php'), TEST_PLUGIN);
    await site.php(
      `require ABSPATH . 'wp-admin/includes/upgrade.php';
      wp_install('The Courier', 'admin', 'admin@example.com', false, '', $input);`,
      PASSWORD,
      `define('WP_INSTALLING', true);`,
    );
    launch('php', ['-d', 'opcache.enable_cli=1', '-S', new URL(url).host, '-t', root], {
      PHP_CLI_SERVER_WORKERS: '4',
    });
    await until(() => fetch(`${url}/wp-login.php`));
  }

  await install().catch(async (error) => {
    await site.stop();
    throw error;
  });
  return site;
}
