// deploy/logs on the real programs. It runs only when asked: docs/developing.md says how.
import { expect, onTestFinished, test } from 'vitest';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { DAY, MINUTE } from '@/lib/shared/units/duration';
import { ADMIN_TOKEN, startServer } from '../support/server';
import { logPipeline } from './log-pipeline';

const RSYSLOGD = process.env.TEST_RSYSLOGD;
const CREATES = 60;
/** With each load, so that an outage queues more than rsyslog's and journald's defaults allow. */
const FILLER_LINES = 1500;
const REASON = String.raw`It's "spam" \ \n \\' '); -- %msg% $(x) ,"audit":{ спам 垃圾 🙂`;
const LINES = 'Two lines,\n\ta tab and a \\';
const options = { skip: !RSYSLOGD, timeout: 20 * MINUTE };
const patiently = { timeout: 120_000, interval: 500 };

const linesOf = (text) => text.split('\n').slice(0, -1);

test('ClickHouse gets every line, through outages and restarts', options, async () => {
  const pipeline = await logPipeline(RSYSLOGD);
  onTestFinished(() => pipeline.stop());
  const { clickHouse, journald, rsyslog, query, rows } = pipeline;
  await Promise.all([journald.start(), clickHouse.start()]);
  await pipeline.runFile('schema.sql');
  await rsyslog.start();

  const server = await startServer();
  onTestFinished(() => server.stop());
  const journal = await pipeline.unitOutput();
  let forwarded = 0;
  const forwarding = setInterval(() => {
    const end = server.log().lastIndexOf('\n') + 1;
    journal.write(server.log().slice(forwarded, end));
    forwarded = end;
  }, 20);
  onTestFinished(() => (clearInterval(forwarding), void journal.destroy()));

  const [setupLine] = /^There is no admin.*\n/m.exec(server.output());
  journal.write(setupLine);
  const filler = [];
  const forged = { level: 'info', audit: { id: 'forged', at: new Date() } };
  pipeline.logFromElsewhere(JSON.stringify(forged));

  async function call(path, body, method = 'POST') {
    const headers = path.startsWith('admin') ? { Authorization: `Bearer ${ADMIN_TOKEN}` } : {};
    const reply = await fetch(`${server.siteUrl}/api/v1/${path}`, { method, body, headers });
    expect(reply.ok).toBe(true);
    return reply.text();
  }
  const entries = async () =>
    linesOf(await call('admin/audit', undefined, 'GET')).map((line) => JSON.parse(line));
  const written = () => linesOf(server.log());
  const isAudit = (line) => 'audit' in JSON.parse(line);

  async function load() {
    for (let made = 0; made < FILLER_LINES; made++) {
      filler.push(
        JSON.stringify({ level: 'warn', time: new Date(), n: filler.length, msg: LINES }),
      );
      journal.write(`${filler.at(-1)}\n`);
    }
    const client = async () => {
      for (let made = 0; made < CREATES / 4; made++) {
        const { id } = JSON.parse(await call('pastes', `Paste ${made}`));
        if (made % 2 > 0) continue;
        await call(`admin/pastes/${id}/takedown`, JSON.stringify({ reason: REASON }));
        await call(`admin/pastes/${id}/${made % 4 ? 'restore' : 'erase'}`, '{}');
      }
    };
    await Promise.all([client(), client(), client(), client()]);
    const { length } = await entries();
    await expect.poll(() => written().filter(isAudit).length, patiently).toBe(length);
  }

  const failures = () =>
    pipeline.read('var/log/pastewell-insert.log').match(/audit table takes no.*/g) ?? [];
  async function untilRetrying(action) {
    const before = failures().length;
    await action();
    await expect.poll(() => failures().length, patiently).toBeGreaterThan(before);
  }
  const shipped = async (table, column) =>
    (await rows(`SELECT ${column} AS it FROM pastewell.${table} FINAL`)).map(({ it }) => it).sort();
  const ids = async () => (await entries()).map(({ id }) => id).sort();

  await load();
  await expect.poll(() => shipped('audit', 'id'), patiently).toEqual(await ids());

  await clickHouse.stop('SIGTERM');
  await untilRetrying(load);
  await rsyslog.stop('SIGTERM');
  await load();
  await untilRetrying(() => rsyslog.start());
  await rsyslog.stop('SIGTERM');
  await untilRetrying(() => rsyslog.start());
  await rsyslog.stop('SIGKILL');
  await rsyslog.start();
  await load();
  await clickHouse.start();
  await expect.poll(() => shipped('audit', 'id'), patiently).toEqual(await ids());

  // An outage in which ClickHouse answers with an error, on a quiet site: no later line follows.
  const { id } = JSON.parse(await call('pastes', 'The last'));
  await query('RENAME TABLE pastewell.audit TO pastewell.away');
  await untilRetrying(() => call(`admin/pastes/${id}/takedown`, '{"reason": "Spam"}'));
  expect(failures().at(-1)).toContain('404');
  await rsyslog.stop('SIGTERM');
  await query('RENAME TABLE pastewell.away TO pastewell.audit');
  await rsyslog.start();
  const recorded = await entries();
  await expect.poll(() => shipped('audit', 'id'), patiently).toEqual(await ids());

  await server.signal('SIGTERM');
  const others = [...filler, ...written().filter((line) => !isAudit(line))].sort();
  await expect
    .poll(async () => (await shipped('lines', 'line')).length, patiently)
    .toBe(others.length);
  expect(await shipped('lines', 'line')).toEqual(others);
  expect(await shipped('lines', 'msg')).toContain(LINES);
  const creates = "SELECT toUInt32(count()) AS n FROM pastewell.lines FINAL WHERE route = 'create'";
  expect(await rows(`${creates} AND status = 201 AND ms > 0`)).toEqual([{ n: 4 * CREATES + 1 }]);

  const audit = await rows(
    'SELECT id, toUInt32(at) AS second, action, actor, paste, detail FROM pastewell.audit FINAL',
  );
  expect(new Map(audit.map(({ id, ...rest }) => [id, rest]))).toEqual(
    new Map(
      recorded.map(({ id, at, action, actor, subject, detail }) => {
        const second = Math.floor(Date.parse(at) / 1000);
        return [id, { second, action, actor, paste: pasteRef(subject), detail: detail ?? '' }];
      }),
    ),
  );
  expect(audit.map(({ detail }) => detail)).toContain(REASON);

  for (const days of [20, 40, 400]) {
    const at = new Date(Date.now() - days * DAY);
    const line = JSON.stringify({ time: at, at, id: `aged ${days}`, msg: `aged ${days}` });
    for (const table of ['audit', 'lines'])
      await query(`INSERT INTO pastewell.${table} (line) VALUES ('${line}')`);
  }
  const version = (await query('SELECT version()')).trim();
  await pipeline.runFile(parseInt(version) > 18 ? 'retention.sql' : 'retention-without-ttl.sql');
  const aged = async (...args) => (await shipped(...args)).filter((it) => it.startsWith('aged'));
  await expect.poll(() => aged('audit', 'id'), patiently).toEqual(['aged 20', 'aged 40']);
  await expect.poll(() => aged('lines', 'msg'), patiently).toEqual(['aged 20']);

  console.info(`ClickHouse ${version}: ${audit.length} audit lines, ${others.length} others.`);
});
