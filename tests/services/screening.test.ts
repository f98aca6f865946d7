// What is checked before a paste is saved, on every door.
import { describe, expect, test } from 'vitest';
import { netcatRoute } from '@/lib/http/protocols/netcat';
import { sha256Hex } from '@/lib/infra/crypto/digest';
import { unzipFiles } from '@/lib/shared/files/zip';
import { answer } from '../support/accounts';
import { callsOn } from '../support/calls';
import { ADMIN, expectProblem } from '../support/client';
import { GITHUB_TOKEN, randomText, seededBytes } from '../support/scan-samples';
import { ADMIN_TOKEN } from '../support/server';
import { inProcessApp } from '../support/services';

const app = inProcessApp({ ADMIN_TOKEN });
const { admin, configure, create, newAccount, post, raw, reveal, send, upload } = callsOn(app);
const LEAK = `first\ntoken = ${GITHUB_TOKEN}\n`;
const MASKED = LEAK.replace(GITHUB_TOKEN, '[REDACTED]');
const WARNING = { kind: 'GitHub token', line: 2 };

const form = (path, fields) =>
  send('POST', path, {
    body: `${new URLSearchParams(fields)}`,
    headers: {
      'Content-Type': 'application/x-www-form-urlencoded',
      'Sec-Fetch-Site': 'same-origin',
    },
  });

const DOORS = {
  api: (body, query = '') => post(body, query),
  curl: (body, query = '') => send('POST', `/?${query}`, { body }),
  hastebin: (body, query = '') => send('POST', `/documents?${query}`, { body }),
  // Its pastes are public unless it is told otherwise.
  pastebin: (text, query = 'visibility=unlisted') =>
    form(`/api/api_post.php?${query}`, { api_option: 'paste', api_paste_code: text }),
  form: (text, query = '') => form('/new', [['text', text], ...new URLSearchParams(query)]),
  netcat: (body) => send('POST', '/', { body, route: netcatRoute }),
};

describe.each(Object.entries(DOORS))('the %s door', (name, knock) => {
  const saved = () => app.prisma.paste.count();

  test('keeps to the limit, the blocklist, bans and ANONYMOUS_PASTES=false', async () => {
    configure({ RATE_LIMITS: 'on', RATE_LIMIT_CREATES: '1/m' });
    await knock('text');
    const limited = await knock('text');
    expect(limited.text).toContain('making pastes too quickly');
    expect(
      name === 'netcat' ? limited.text : `Retry-After: ${limited.headers['retry-after']}`,
    ).toContain('Retry-After: 60');

    configure({ ANONYMOUS_PASTES: 'false' });
    expect((await knock('text')).text).toContain('only from accounts');

    configure({ ABUSE_CONTACT: 'abuse@example.test' });
    await answer(admin('POST', 'blocklist', { sha256: sha256Hex('bad'), reason: 'Malware' }), 201);
    expect((await knock('bad')).text).toMatch(/not allowed here.*abuse@example\.test/);
    await answer(admin('POST', 'bans', { address: '192.0.2.1', reason: 'Spam' }), 204);
    expect((await knock('text')).text).toContain('Your IP address is banned');
    expect(await saved()).toBe(1);
  });

  test('warns of a credential, and publishes one only when told to', async () => {
    const { text, headers } = await knock(LEAK);
    const receipt = Buffer.from(/=([\w-]*)/.exec(headers['set-cookie'] ?? '=')[1], 'base64url');
    const told = `${text} ${headers['x-paste-warnings']} ${receipt}`;
    expect(told).toMatch(/GitHub token(?: on line |","line":)2/);
    expect(told).not.toContain(GITHUB_TOKEN);
    // It takes no options.
    if (name === 'netcat') return;

    const refused = await knock(LEAK, 'visibility=public');
    expect([refused.status, await saved()]).toEqual([422, 1]);
    expect(refused.text).toContain('GitHub token on line 2');
    if (name === 'form') expect(refused.text).toContain('name="allowSecrets"');
    await knock(LEAK, 'visibility=public&allowSecrets=true');
    expect(await saved()).toBe(2);
  });

  test.skipIf(name === 'netcat')('masks a credential on request, and says so', async () => {
    const { text, headers } = await knock(LEAK, 'visibility=public&redact=secrets');
    expect((await reveal(await app.prisma.paste.findFirst())).text).toBe(MASKED);
    if (name === 'api' || name === 'hastebin')
      expect(JSON.parse(text).redacted).toEqual({ 'GitHub token': 1 });
    else if (name !== 'form') expect(headers['x-paste-redacted']).toBe('GitHub token (1)');
  });
});

describe('the redact option', () => {
  const postJson = (json, headers) =>
    send('POST', '/api/v1/pastes/json', { body: JSON.stringify(json), headers });

  test('keeps the encoding, replays, and masks a new version too', async () => {
    const utf16 = (text) => Buffer.from(`\ufeff${text}\r\n`, 'utf16le');
    const keyed = { headers: { 'Idempotency-Key': 'k'.repeat(16) } };
    const body = utf16(`${LEAK}10.0.0.1`);
    const first = await create(body, 'redact=Personal', keyed);
    expect(first).toMatchObject({ redacted: { 'IP address': 1 }, warnings: [WARNING] });
    expect((await raw(first)).bytes).toEqual(utf16(`${LEAK}<ip-1>`));
    expect(await create(body, 'redact=personal', keyed)).toEqual(first);
    expectProblem(await post(body, 'redact=all', keyed), 422, 'idempotency_mismatch');

    const edit = { content: LEAK, redact: 'all', revises: first.id };
    const second = await answer(postJson(edit, { 'X-Delete-Token': first.deleteToken }), 201);
    expect([(await raw(second)).text, second.warnings]).toEqual([MASKED, []]);
    expect((await create('plain', 'redact=all')).redacted).toEqual({});
    expect(await create('plain', 'redact=')).not.toHaveProperty('redacted');
  });

  test('numbers several files together, and passes a binary one', async () => {
    const binary = Buffer.concat([seededBytes(500), Buffer.from(' 10.0.0.1 ')]);
    const files = [
      { name: 'a', content: '10.0.0.1' },
      { name: 'b', contentBase64: binary.toString('base64') },
      { name: 'c', content: '10.0.0.2 10.0.0.1' },
      { name: 'empty', content: '' },
    ];
    const { headers } = await newAccount();
    const paste = await answer(postJson({ files, redact: 'all' }, headers), 201);
    const stored = unzipFiles((await reveal(paste)).bytes);
    expect(stored.map(({ bytes }) => Buffer.from(bytes))).toEqual(
      ['<ip-1>', binary, '<ip-2> <ip-1>', ''].map((bytes) => Buffer.from(bytes)),
    );
  });

  test('is refused where it cannot be honoured, and when the result is too large', async () => {
    const { headers } = await newAccount();
    const reserve = { body: '{"size": 9, "redact": "all"}', headers };
    for (const [reply, reason] of [
      [await post('text', 'redact=true'), 'secrets, personal or all'],
      [await post('PWE', 'redact=all&encrypted=true'), 'before you encrypt'],
      [await post(seededBytes(500), 'redact=all', { headers }), 'binary'],
      [await send('POST', '/api/v1/uploads', reserve), 'Mask the file first'],
    ]) {
      expectProblem(reply, 400, 'invalid_request');
      expect(reply.json.detail).toContain(reason);
    }
    configure({ MAX_ANONYMOUS_BYTES: '1KiB' });
    const grown = await post('/home/al '.repeat(100), 'redact=all');
    expectProblem(grown, 413, 'too_large');
    expect(grown.json.detail).toContain('placeholders');
    expect(await app.prisma.paste.count()).toBe(0);
  });
});

describe('a credential', () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

  test('is found on the same line in CRLF, CR and UTF-16, and the bytes are kept', async () => {
    const crlf = LEAK.replaceAll('\n', '\r\n');
    for (const body of [crlf, LEAK.replaceAll('\n', '\r'), utf16(crlf), utf16(LEAK).swap16()]) {
      const refused = await post(body, 'visibility=public');
      expectProblem(refused, 422, 'secret_detected');
      const paste = await create(body);
      expect([refused.json.warnings, paste.warnings]).toEqual([[WARNING], [WARNING]]);
      expect((await raw(paste)).bytes).toEqual(Buffer.from(body));
    }
  });

  test('is found once, wherever it lies about the edge of a slice', async () => {
    for (const before of [2049, 2048, 41, 20, 1, 0, -1, -2047, -2048]) {
      const { warnings } = await create(
        `${'\n'.repeat(65_536 - before)}${GITHUB_TOKEN}\n${'x\n'.repeat(3000)}`,
      );
      expect(warnings).toEqual([{ ...WARNING, line: 65_537 - before }]);
    }
  });

  test('that is only likely warns, refuses nothing, and hides no other', async () => {
    const likely = `DB_PASSWORD=${randomText(20)}\n`;
    const paste = await create(likely, 'visibility=public');
    expect(paste.warnings).toEqual([{ kind: 'Password', line: 1, likely: true }]);

    const refused = await post(likely.repeat(3000) + LEAK, 'visibility=public');
    expectProblem(refused, 422, 'secret_detected');
    expect(refused.json.detail).toContain('(GitHub token on line 3002)');
    expect(refused.json.warnings).toHaveLength(100);
  });

  test('is warned of again in a replay, and at most 100 times', async () => {
    const retry = () =>
      create(LEAK.repeat(5000), '', { headers: { 'Idempotency-Key': 'k'.repeat(16) } });
    const first = await retry();
    expect([first.warnings.length, await retry()]).toEqual([100, first]);
  });
});

describe('the blocklist', () => {
  const importing = (body) =>
    send('POST', '/api/v1/admin/blocklist/import?reason=Feed', { body, headers: ADMIN });

  test('refuses the exact bytes, pasted or uploaded, until the hash is let off', async () => {
    const [account, sha256] = [await newAccount(), sha256Hex('bad')];
    await answer(
      admin('POST', 'blocklist', { sha256: sha256.toUpperCase(), reason: 'Malware' }),
      201,
    );
    expectProblem(await post('bad'), 403, 'blocked');
    await create('bad\n');
    const uploaded = await upload(account, 'bad');
    expectProblem(uploaded, 403, 'blocked');
    expect((await raw(uploaded.file)).status).toBe(409);

    await answer(admin('DELETE', `blocklist/${sha256}`), 204);
    await answer(admin('DELETE', `blocklist/${sha256}`), 404);
    await create('bad');
  });

  test.each(['utf8', 'utf16le'])('imports a list in %s, however it is cut up', async (encoding) => {
    const [a, b, c, ...rest] = Array.from({ length: 1200 }, (_, at) => sha256Hex(`bad ${at}`));
    const lines = [
      `\ufeff${a}  file.exe`,
      '# note',
      '',
      `"${b.toUpperCase()}",x`,
      `${c}0`,
      a,
      `# was,${c}`,
      ...rest.map((hash, at) => [hash, `"a, b", "${hash}"`, `1;${hash};x`][at % 3]),
    ];
    const bytes = Buffer.from(lines.join('\r\n'), encoding);
    function* pieces() {
      for (let at = 0; at < bytes.length; at += 77) yield bytes.subarray(at, at + 77);
    }
    expect(await answer(importing(ReadableStream.from(pieces())))).toEqual({
      added: 1199,
      alreadyBlocked: 1,
      skipped: 1,
      firstSkippedLine: 5,
    });
    const statuses = await Promise.all(
      [0, 1, 2, 1199].map(async (at) => (await post(`bad ${at}`)).status),
    );
    expect(statuses).toEqual([403, 403, 201, 403]);
    expect(await app.prisma.auditEntry.findMany()).toMatchObject([{ detail: '1199 added: Feed' }]);
  });

  test('imports a CSV file with the hash in any column', async () => {
    const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((text) => sha256Hex(text));
    const lines = [
      'seen,sha256,name',
      `"2026-01-02 03:04:05", "${a}", "x.exe"`,
      `2026-01-02;${b}`,
      `7\tx.exe\t${c}\t`,
      `# 2026-01-02,${d}`,
      `2026-01-02,https://example.com/${d},like ${d}`,
    ];
    expect(await answer(importing(lines.join('\r\n')))).toMatchObject({ added: 3, skipped: 2 });
    const statuses = await Promise.all([...'abcd'].map(async (text) => (await post(text)).status));
    expect(statuses).toEqual([403, 403, 403, 201]);
  });

  test('refuses a file that is not made of lines', async () => {
    expectProblem(await importing('x'.repeat(5000)), 400, 'invalid_request');
  });
});

test('ENCRYPTED_PASTES=false refuses them, and says what to use', async () => {
  configure({ ENCRYPTED_PASTES: 'false' });
  expect((await post('anything', 'encrypted=true')).json).toMatchObject({
    field: 'encrypted',
    detail: expect.stringContaining('Use a password'),
  });
});
