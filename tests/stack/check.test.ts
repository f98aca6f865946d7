import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startTrials } from '@/cli/check/all-trials';
import { parseConfig } from '@/lib/infra/config/config';
import { createLogger } from '@/lib/infra/log/log';
import { accepts, Daemon } from '../../scripts/stack/daemon.mjs';
import { query } from '../../scripts/stack/postgres.mjs';
import { startRedis, startRedisCluster } from '../../scripts/stack/redis.mjs';
import { remove, root, scratchFolder } from '../support/data-dir';
import { startGitHub } from '../support/github-stand-in';
import { localServer, passingTo } from '../support/local-server';
import { startMailServer } from '../support/mail-server';
import { startOidc } from '../support/oidc-server';
import { pastewell } from '../support/operator';
import { has } from '../support/programs';
import { freePort, startServer } from '../support/server';
import { hasStack, realStack } from '../support/stack';

const folder = scratchFolder();
afterAll(() => remove(folder));

/** Each trial's name, with `ok`, or with its sentences as the command marks them. */
async function check(env, mailTo) {
  const config = parseConfig({ DATA_DIR: folder, MIN_FREE_DISK: '0', ...env });
  const found = {};
  for (const { name, outcome } of startTrials({ config, log: createLogger('silent'), mailTo })) {
    const { note, problems, warnings } = await outcome;
    const lines = [
      ...problems.map((it) => `FAILED ${it}`),
      ...warnings.map((it) => `warning ${it}`),
    ];
    found[name] = lines.join('\n') || `ok ${note}`;
  }
  return found;
}

async function started(starting) {
  const server = await starting;
  onTestFinished(() => server.stop());
  return server;
}

test('a misspelt setting is named, and a folder that is not there yet is not made', async () => {
  const dataDir = path.join(folder, 'not', 'yet');
  expect(await check({ DATA_DIR: dataDir, MAX_EXPIRE: '1d' })).toEqual({
    Settings: expect.stringMatching(/^warning .*Did you mean MAX_EXPIRY/),
    'Data folder': expect.stringMatching(/^warning .*no database yet/),
  });
  expect(fs.readdirSync(folder)).toEqual([]);
});

test('a data folder that is full, or is a file, fails', async () => {
  const file = path.join(folder, 'file');
  fs.writeFileSync(file, '');
  onTestFinished(() => remove(file));
  expect((await check({ DATA_DIR: file }))['Data folder']).toMatch(/^FAILED .*cannot be written/);
  expect((await check({ MIN_FREE_DISK: '100000GiB' }))['Data folder']).toMatch(
    /^FAILED .*under MIN_FREE_DISK/,
  );
});

test('an embedded site is asked through its server, and its folder is left as it was', async () => {
  const server = await started(startServer());
  const env = { DATA_DIR: server.dataDir };
  expect(await check(env)).toMatchObject({
    'Data folder': expect.stringMatching(/^ok /),
    Database: expect.stringMatching(/^ok The server at .* reads it/),
  });

  const at = (name) => path.join(server.dataDir, name);
  fs.renameSync(at('bodies'), at('unmounted'));
  expect(await check(env)).toMatchObject({
    'Data folder': expect.stringMatching(/^warning .*bodies is empty.*mounted/),
    Database: expect.stringMatching(/^FAILED .*cannot read it, or the body store/),
  });
  fs.renameSync(at('unmounted'), at('bodies'));

  await server.signal('SIGTERM');
  const before = fs.readdirSync(server.dataDir, { recursive: true });
  expect((await check(env)).Database).toMatch(/^ok .*no server is running/);
  expect(fs.readdirSync(server.dataDir, { recursive: true })).toEqual(before);

  remove(at('db'));
  expect((await check(env))['Data folder']).toMatch(/^FAILED .*pastes of another database/);
});

test('mail is sent only on request, and a wrong password is not repeated', async () => {
  const { env, sentTo } = await started(startMailServer());
  expect((await check(env)).Mail).toMatch(/^ok .*--mail-to/);
  expect((await check(env, 'ada@site.test')).Mail).toMatch(/^ok /);
  expect(sentTo('ada@site.test')).toHaveLength(1);

  const wrong = await check({ ...env, SMTP_URL: env.SMTP_URL.replace('p%40ss', 'hunter2') });
  expect(wrong.Mail).toMatch(/^FAILED .*password in SMTP_URL/);
  expect(wrong.Mail).not.toContain('hunter2');
  const tls = await check({ ...env, SMTP_URL: env.SMTP_URL.replace('smtp:', 'smtps:') });
  expect(tls.Mail).toMatch(/^FAILED .*port 465 needs smtps/);
  expect((await check({}, 'ada@site.test')).Mail).toMatch(/^FAILED .*Set SMTP_URL/);
});

test("each sign-in provider is tried with the client's own credentials", async () => {
  const [github, oidc] = [
    await started(startGitHub()),
    await started(startOidc('http://localhost:3000')),
  ];
  const env = { ...github.env, ...oidc.env };
  expect(await check(env)).toMatchObject({
    GitHub: expect.stringMatching(/^ok .*\/api\/auth\/callback\/github/),
    OIDC: expect.stringMatching(/^ok .*\/api\/auth\/callback\/oidc/),
  });
  expect(await check({ ...env, GITHUB_CLIENT_SECRET: 'x', OIDC_CLIENT_SECRET: 'x' })).toMatchObject(
    {
      GitHub: expect.stringMatching(/^FAILED .*GITHUB_CLIENT_SECRET/),
      OIDC: expect.stringMatching(/^FAILED .*OIDC_CLIENT_SECRET/),
    },
  );
});

test('each webhook gets one test message, and a refusal does not quote its URL', async () => {
  const chat = await started(localServer(({ url }) => ({ status: url === '/good' ? 200 : 404 })));
  const found = await check({
    ALERT_WEBHOOK_URL: `${chat.url}/good`,
    MODERATION_WEBHOOK_URL: `${chat.url}/revoked-secret`,
  });
  expect(found['Alerts webhook']).toMatch(/^ok /);
  expect(found['Moderation webhook']).toMatch(/^FAILED .*404/);
  expect(found['Moderation webhook']).not.toContain('revoked-secret');
  expect(chat.requests.map(({ body }) => JSON.parse(body).event)).toEqual(['test', 'test']);
});

test('a CDN is sent a real purge, and its refusal names the token', async () => {
  const cdn = await started(
    localServer(({ method, headers }) =>
      method === 'HEAD' || headers.authorization === 'Bearer right'
        ? { json: { success: true } }
        : { status: 403, json: { success: false } },
    ),
  );
  const env = {
    ...{ CDN: 'cloudflare', CLOUDFLARE_ZONE_IDS: 'zone' },
    ...{ CDN_API_URL: cdn.url, CDN_CHECK_URL: cdn.url },
  };
  expect((await check({ ...env, CLOUDFLARE_API_TOKEN: 'right' })).CDN).toMatch(/^ok /);
  expect(JSON.parse(cdn.requests[0].body)).toEqual({ tags: ['pastewell-check'] });
  expect((await check({ ...env, CLOUDFLARE_API_TOKEN: 'wrong' })).CDN).toMatch(
    /^FAILED .*403.*CLOUDFLARE_API_TOKEN/,
  );
  for (const slip of [
    { CLOUDFLARE_API_TOKEN: 'hunter2\nNEXT=line' },
    { CLOUDFLARE_API_TOKEN: 'right', CDN_API_URL: cdn.url.replace('//', '//user:hunter2@') },
  ]) {
    expect((await check({ ...env, ...slip })).CDN).toMatch(/^FAILED (?!.*hunter2)/s);
  }
});

test('scanners that cannot work are named', async () => {
  const rules = path.join(folder, 'rules');
  fs.mkdirSync(rules);
  onTestFinished(() => remove(rules));
  fs.writeFileSync(path.join(rules, 'broken.yar'), 'rule broken { condition: }');
  const env = { SCAN_RULES_DIR: rules, CLAMD_ADDRESS: `127.0.0.1:${await freePort()}` };
  expect(await check(env)).toMatchObject({
    'Scan rules': expect.stringMatching(/^FAILED .*broken\.yar/s),
    clamd: expect.stringMatching(/^FAILED .*ECONNREFUSED.*CLAMD_ADDRESS/),
  });
});

test('clamd is sent no more than the site takes', async () => {
  const clamd = net.createServer((socket) =>
    socket
      .on('error', () => {})
      .on('data', () => {
        if (socket.bytesRead > 3_000_000) socket.end('INSTREAM size limit exceeded. ERROR\0');
        else if (socket.bytesRead === 1037) socket.end('stream: OK\0');
      }),
  );
  await once(clamd.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void clamd.close());
  const env = { CLAMD_ADDRESS: `127.0.0.1:${clamd.address().port}` };
  expect((await check(env)).clamd).toMatch(/^FAILED .*StreamMaxLength.* 24M/);
  // With its command and two lengths, that is 1,037 bytes.
  const small = { MAX_ANONYMOUS_BYTES: '1019', MAX_PASTE_BYTES: '1019', MAX_FILE_BYTES: '1019' };
  expect((await check({ ...env, ...small })).clamd).toMatch(/^ok /);
});

describe.runIf(hasStack)('on real stores', () => {
  const stack = realStack();
  let env, server, proxy, hosts;

  beforeAll(async () => {
    proxy = await localServer();
    const { port } = new URL(proxy.url);
    hosts = { APP_URL: `http://localhost:${port}`, CONTENT_URL: proxy.url };
    env = await stack.newInstallation();
    for (const name of ['AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY']) vi.stubEnv(name, env[name]);
    server = await stack.startInstance({ ...env, ...hosts });
    hosts.PORT = `${server.port}`;
    return () => (proxy.stop(), server.stop());
  });

  test('the command passes a working site, and fails with 1 once a service is wrong', async () => {
    proxy.answer = passingTo(server.port);
    const good = await pastewell({ ...env, ...hosts }, 'check');
    expect(good.stdout.split('\n').map((line) => line.split(/ {2,}/, 2).join(' '))).toEqual([
      ...['ok Settings', 'ok Database', 'ok Bucket', 'ok Redis', 'ok Site', 'ok Content host', ''],
    ]);
    expect(good).toMatchObject({ code: 0, stderr: 'Everything works.\n' });

    const bad = await pastewell(
      { ...env, REDIS_URL: `redis://127.0.0.1:${await freePort()}` },
      'check',
    );
    expect(bad.stdout).toMatch(/^FAILED +Redis .*ECONNREFUSED.*REDIS_URL/m);
    expect(bad).toMatchObject({ code: 1, stderr: 'Found 1 problem and 0 warnings.\n' });
  });

  test("a new database is left empty, and is not paired with another site's bucket", async () => {
    const { DATABASE_URL } = await stack.newInstallation();
    expect(await check({ ...env, DATABASE_URL })).toMatchObject({
      Database: expect.stringMatching(/^ok .*first start will make its tables/),
      Bucket: expect.stringMatching(/^FAILED .*pastes of another database/),
    });
    expect(await query(DATABASE_URL, "SELECT FROM pg_tables WHERE schemaname = 'public'")).toEqual(
      [],
    );
  });

  test('a store that the server would refuse to start on fails', async () => {
    const used = await stack.newInstallation();
    const own = await started(stack.startInstance(used));
    await fetch(own.siteUrl, { method: 'POST', body: 'text' });
    const { S3_BUCKET: empty } = await stack.newInstallation();
    const none = /^FAILED .*none of the database's pastes/;
    expect((await check({ ...used, S3_BUCKET: empty })).Bucket).toMatch(none);
    expect((await check({ ...used, S3_BUCKET: '', S3_ENDPOINT: '' }))['Data folder']).toMatch(none);
    expect((await check({ ...used, S3_REPLICA_BUCKET: empty }))['Second bucket']).toMatch(/^ok /);

    await query(used.DATABASE_URL, "INSERT INTO markers VALUES ('unfinished-restore', 'sum')");
    expect((await check(used)).Database).toMatch(/^FAILED .*restore .* has not finished/);
  });

  test('a user who may only read and write the tables fails, as the start would', async () => {
    await query(
      env.DATABASE_URL,
      `CREATE ROLE app LOGIN; REVOKE CREATE ON SCHEMA public FROM public;
       GRANT ALL ON ALL TABLES IN SCHEMA public TO app`,
    );
    const limited = { ...env, DATABASE_URL: env.DATABASE_URL.replace('postgres@', 'app@') };
    await expect(stack.startInstance(limited)).rejects.toThrow(/permission denied for schema/);
    expect((await check(limited)).Database).toMatch(/^FAILED .*may not create tables/);
    expect((await check({ ...limited, READ_ONLY: 'true' })).Database).toMatch(/^ok /);
  });

  test('the command ends though Postgres never answers a query, and blames nothing else', async () => {
    const stuck = await stack.newInstallation();
    await pastewell(stuck, 'migrate');
    const holder = new pg.Client(stuck.DATABASE_URL);
    await holder.connect();
    onTestFinished(() => holder.end());
    await holder.query('BEGIN; LOCK _prisma_migrations');
    const { code, stdout } = await pastewell(stuck, 'check');
    expect([code, stdout.match(/^FAILED.*/gm)]).toEqual([
      1,
      [expect.stringMatching(/Database +It did not answer within 30 seconds/)],
    ]);
  });

  test('a worker needs no bucket or site that browsers can use', async () => {
    const APP_URL = `https://127.0.0.1:${await freePort()}`;
    const settings = { ...env, APP_URL, PORT: hosts.PORT };
    const levels = ({ Bucket, Site }) => [Bucket, Site].map((said) => said.split(' ')[0]);
    expect(levels(await check(settings))).toEqual(['FAILED', 'FAILED']);
    expect(levels(await check({ ...settings, ROLE: 'worker' }))).toEqual(['ok', 'warning']);
  });

  test('a database that takes no writes or no new tables fails', async () => {
    const url = new URL((await stack.newInstallation()).DATABASE_URL);
    await query(url.href, "CREATE ROLE guest LOGIN PASSWORD 'guest'");
    await query(url.href, 'REVOKE CREATE ON SCHEMA public FROM public');
    await query(url.href, 'ALTER ROLE guest SET default_transaction_read_only = on');
    const DATABASE_URL = Object.assign(url, { username: 'guest', password: 'guest' }).href;
    expect((await check({ AUTH_SECRET: env.AUTH_SECRET, DATABASE_URL })).Database).toMatch(
      /^FAILED .*takes no writes.*\nFAILED .*may not create tables/,
    );
  });

  test('each way in which Redis refuses has its remedy', async () => {
    const redis = await started(startRedis(path.join(stack.folder, 'own')));
    const said = async (more) => (await check({ REDIS_URL: redis.url, ...more })).Redis;
    expect(await said({ REDIS_CLUSTER: 'true' })).toMatch(/^FAILED .*not a cluster/);
    expect(await said({ REDIS_URL: redis.url.replace('redis:', 'rediss:') })).toMatch(/^FAILED /);
    await redis.command('CONFIG', 'SET', 'maxmemory', '100mb');
    expect(await said()).toMatch(/^warning .*allkeys-lru/);
    await redis.command('CONFIG', 'SET', 'maxmemory', '1');
    expect(await said()).toMatch(/^FAILED .*It is full/);
    await redis.command('CONFIG', 'SET', 'requirepass', 'secret');
    expect(await said()).toMatch(/^FAILED .*password in REDIS_URL/);
    const noLogin = ['HELLO', 'AUTH'].flatMap((name) => ['--rename-command', name, '']);
    const old = await started(startRedis(path.join(stack.folder, 'old'), noLogin));
    expect(await said({ REDIS_URL: old.url.replace('//', '//:hunter2@') })).toMatch(
      /^FAILED (?!.*hunter2)/,
    );

    const cluster = await started(startRedisCluster(path.join(stack.folder, 'cluster'), 1));
    expect(await said({ REDIS_URL: cluster.url })).toMatch(/^FAILED .*REDIS_CLUSTER=true/);
    const asCluster = { REDIS_URL: cluster.url, REDIS_CLUSTER: 'true' };
    expect(await said(asCluster)).toMatch(/^FAILED .*cluster-announce-ip/);
    await cluster.nodes[0].command('CONFIG', 'SET', 'cluster-announce-ip', '127.0.0.1');
    expect(await said(asCluster)).toMatch(/^ok /);
  });

  test('a proxy that replaces Host, or refuses Python, fails', async () => {
    proxy.answer = (seen) =>
      /python/i.test(seen.headers['user-agent'])
        ? { status: 403 }
        : passingTo(server.port)({ ...seen, headers: { ...seen.headers, host: 'upstream' } });
    expect(await check(hosts)).toMatchObject({
      Site: expect.stringMatching(/^FAILED [^\n]*Browser Integrity Check\.$/),
      'Content host': expect.stringMatching(/^FAILED .*pass on the Host header/),
    });
  });

  test.runIf(has('nginx'))(
    "nginx's own limit on uploads is found without sending one",
    async () => {
      const [port, prefix] = [await freePort(), path.join(stack.folder, 'nginx')];
      const file = `${prefix}.conf`;
      fs.writeFileSync(
        file,
        `daemon off; pid ${prefix}.pid; error_log /dev/null; events {}
       http { access_log off; client_max_body_size 20m;
         server { listen 127.0.0.1:${port}; location / { proxy_pass http://127.0.0.1:${server.port}; } } }`,
      );
      await started(
        new Daemon({ program: 'nginx', args: ['-c', file], isReady: () => accepts(port) }).start(),
      );
      const behind = { APP_URL: `http://localhost:${port}` };
      expect((await check(behind)).Site).toMatch(/^FAILED .*100 MiB.*client_max_body_size/);
      expect((await check({ ...behind, MAX_FILE_BYTES: '20MiB' })).Site).toMatch(/^ok /);
    },
  );

  test('a file named check is still pasted', async () => {
    proxy.answer = passingTo(server.port);
    fs.writeFileSync(path.join(stack.folder, 'check'), 'a list');
    const command = [path.join(root, 'scripts/pastewell.mjs'), 'check', '--json'];
    const { stdout } = await promisify(execFile)(process.execPath, command, {
      cwd: stack.folder,
      env: { HOME: stack.folder, PASTEWELL_URL: hosts.APP_URL },
    });
    expect(await (await fetch(JSON.parse(stdout).rawUrl)).text()).toBe('a list');
  });

  test.each([
    ['an empty 200', { body: '' }, /^FAILED .*something else answers/],
    [
      'HTTPS',
      { status: 308, headers: { location: 'https://a.test/healthz' } },
      /^FAILED .*APP_URL with https/,
    ],
    ['a login', { status: 302, headers: { location: '/sign-in' } }, /^warning .*login/],
  ])('a proxy that answers with %s is not taken for the site', async (_name, reply, said) => {
    proxy.answer = () => reply;
    expect((await check(hosts)).Site).toMatch(said);
  });

  test('in a container, a published port that cannot be seen is no failure', async () => {
    const inside = { APP_URL: `http://localhost:${await freePort()}`, PORT: hosts.PORT };
    expect((await check(inside)).Site).toMatch(/^FAILED /);
    expect((await check({ ...inside, HOST: '0.0.0.0' })).Site).toMatch(/^warning .*container/);
  });

  test('a site that does not answer fails only if its server is up', async () => {
    proxy.answer = () => ({ status: 502 });
    expect((await check(hosts)).Site).toMatch(/^FAILED .*502.*The server is up/);
    const stopped = { ...hosts, PORT: `${await freePort()}` };
    expect((await check(stopped)).Site).toMatch(/^warning .*No server is running/);
  });
});
