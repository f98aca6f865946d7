// `npm pack`, installed by npm into an empty project and run from a third folder.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { clientOf } from '../support/client';
import { remove, root, scratchFolder } from '../support/data-dir';
import { bareEnvironment, freePort, untilReady } from '../support/server';
import { run } from './site';

const INSTALL_MS = 600_000;
const folder = scratchFolder();
const [project, home, dataDir] = ['project', 'home', 'data'].map((name) => path.join(folder, name));
const installed = path.join(project, 'node_modules/pastewell');
const command = path.join(project, 'node_modules/.bin/pastewell');

const readJson = (...file) => JSON.parse(fs.readFileSync(path.join(...file), 'utf8'));
const under = (top) => fs.readdirSync(top, { recursive: true });
const bundlesIn = (top) =>
  under(path.join(top, 'dist')).filter((name) => /^(?!bench).*\.js$/.test(name));

/** With the developer's registry and cache, and not what `npm test` says of this checkout. */
async function npm(args, cwd) {
  const ofCheckout = /^npm_(?:package_|lifecycle_|config_(?:local_prefix|ignore_scripts)$)/;
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !ofCheckout.test(name)),
  );
  const { code, out, err } = await run('npm', [...args, '--loglevel=error'], { cwd, env });
  expect(code, err).toBe(0);
  return out;
}

beforeAll(async () => {
  for (const made of [project, home]) fs.mkdirSync(made);
  const tarball = (await npm(['pack', '--pack-destination', folder], root))
    .trim()
    .split('\n')
    .at(-1);

  // Our lock file settles the versions, so that they come from npm's cache and no new release can
  // fail this test. npm still drops every package that the tarball does not ask for.
  const lock = readJson(root, 'package-lock.json');
  fs.writeFileSync(path.join(project, 'package.json'), '{}');
  fs.writeFileSync(
    path.join(project, 'package-lock.json'),
    JSON.stringify({ ...lock, name: 'project', packages: { ...lock.packages, '': {} } }),
  );
  await npm(['install', '--prefer-offline', '--no-audit', '--no-fund', `../${tarball}`], project);
}, INSTALL_MS);
afterAll(() => remove(folder), INSTALL_MS);

test('it has every bundle, asset, rule and migration, and no means to build', () => {
  expect(bundlesIn(installed)).toEqual(bundlesIn(root));
  for (const data of ['rules', 'prisma/migrations', '.next/static']) {
    expect(under(path.join(installed, data))).toEqual(under(path.join(root, data)));
  }
  expect(under(path.join(installed, 'scripts'))).toEqual(['pastewell.mjs']);
  expect(fs.readdirSync(path.join(project, 'node_modules'))).not.toContain('esbuild');
});

test('whatever a bundle imports is a dependency, whether or not this test gets to use it', () => {
  const imported = bundlesIn(installed).flatMap((name) => {
    const code = fs.readFileSync(path.join(installed, 'dist', name), 'utf8');
    const imports = code.matchAll(
      /(?:^import |^(?:import .*|\}) from |\bimport\()"(?!\.)((?:@[\w-]+\/)?[\w.:-]+)/gm,
    );
    return [...imports].map(([, name]) => name).filter((name) => !isBuiltin(name));
  });
  expect(imported).toContain('next');
  const { dependencies } = readJson(installed, 'package.json');
  expect(imported.filter((name) => !(name in dependencies))).toEqual([]);
});

test('`pastewell serve` serves pages and pastes, and writes only under DATA_DIR', async () => {
  const port = await freePort();
  const siteUrl = `http://localhost:${port}`;
  const env = {
    ...bareEnvironment(),
    NODE_ENV: undefined,
    HOME: home,
    TMPDIR: home,
    MIN_FREE_DISK: '0',
  };
  const startedAt = fs.statSync(fs.mkdtempSync(path.join(folder, 'clock-'))).ctimeMs;
  const child = spawn(command, ['serve', '--port', `${port}`, '--data-dir', dataDir], {
    cwd: home,
    env,
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const exited = once(child, 'close');
  await untilReady({
    port,
    exited,
    output: () => output,
    isRunning: () => child.exitCode === null,
  });
  const client = clientOf({ port, siteUrl });

  const user = { env: { HOME: path.join(folder, 'user'), PASTEWELL_URL: siteUrl } };
  const link = (await run(command, [], { ...user, input: 'from the package' })).out.trim();
  expect((await run(command, ['get', link], user)).out).toBe('from the package');
  const page = await client.get(link);
  expect([page.status, page.text.includes('from the package')]).toEqual([200, true]);

  const embed = await client.get(`${link}/embed`);
  expect([embed.status, embed.text.includes('from the package')]).toEqual([200, true]);

  const assets = (page.text + embed.text).match(/\/_next\/static\/[\w/.~-]+\.(?:js|css)/g);
  const paths = [
    '/',
    '/docs',
    '/signin',
    '/icon.svg',
    '/pastewell.js',
    '/api/v1/openapi.json',
    '/api/auth/session',
    '/api/sandbox',
  ];
  for (const at of new Set([...paths, ...assets]))
    expect((await client.get(at)).status, at).toBe(200);
  const account = { username: 'someone', password: 'a long password' };
  expect((await client.api('POST', 'accounts', {}, account)).status).toBe(201);
  const { token } = (await client.api('POST', 'tokens', {}, { ...account, name: 'agent' })).json;
  const { json } = await client.send(
    'POST',
    '/api/mcp',
    {
      Authorization: `Bearer ${token}`,
      Accept: 'application/json, text/event-stream',
      'Content-Type': 'application/json',
    },
    JSON.stringify({
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'read_paste', arguments: { link } },
    }),
  );
  expect(json.result.content[0].text).toContain('1: from the package');

  child.kill('SIGTERM');
  expect((await exited)[0], output).toBe(0);
  expect(output).not.toContain('"level":"error"');
  const changed = (name) => fs.lstatSync(path.join(project, name)).ctimeMs > startedAt;
  expect([under(home), under(project).filter(changed)]).toEqual([[], []]);
  expect(fs.readdirSync(dataDir)).toContain('bodies');
});
