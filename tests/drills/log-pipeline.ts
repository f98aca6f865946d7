// journald, rsyslog and ClickHouse, set up with the files in deploy/logs. The first two get a mount
// namespace, so the files run as shipped and the machine's own logs are left alone.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { Daemon, freePort } from '../../scripts/stack/daemon.mjs';
import { remove, root } from '../support/data-dir';

const UNIT = 'pastewell.service';
const shipped = (name) => path.join(root, 'deploy/logs', name);

/** Far below journald's own, so that a run without log-rate.conf loses lines. */
const JOURNALD = '[Journal]\nReadKMsg=no\nAudit=no\nRateLimitBurst=50\n';
/** The part of Debian's /etc/rsyslog.conf that the shipped file relies on. */
const RSYSLOG = '$WorkDirectory /var/spool/rsyslog\n$IncludeConfig /etc/rsyslog.d/*.conf\n';

const clickHouseConfig = (folder, port) => `<yandex>
  <logger><level>warning</level><console>1</console></logger>
  <listen_host>127.0.0.1</listen_host><http_port>${port}</http_port>
  <path>${folder}/clickhouse/</path><mark_cache_size>5368709120</mark_cache_size>
  <users_config>config.xml</users_config><profiles><default/></profiles><quotas><default/></quotas>
  <users><default>
    <password>secret</password><networks><ip>127.0.0.1</ip></networks>
    <profile>default</profile><quota>default</quota>
  </default></users>
</yandex>`;

export async function logPipeline(rsyslogd) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-logs-'));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/`;
  const at = (name) => path.join(folder, name);
  function write(name, text, mode) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), text, { mode });
  }

  write('config.xml', clickHouseConfig(folder, port));
  write('rsyslog.conf', RSYSLOG);
  write('run/systemd/journald.conf.d/test.conf', JOURNALD);
  write('etc/rsyslog.d/pastewell.curlrc', `url = "${url}"\nuser = "default:secret"\n`);
  for (const name of ['pastewell.conf', 'pastewell-insert.sh'])
    fs.copyFileSync(shipped(name), at(`etc/rsyslog.d/${name}`));
  for (const name of ['var/log', 'var/spool/rsyslog', 'run/systemd/units'])
    fs.mkdirSync(at(name), { recursive: true });

  // systemd passes a unit's limit to journald as these two links.
  const rate = fs.readFileSync(shipped('log-rate.conf'), 'utf8');
  const link = (name, value) =>
    fs.symlinkSync(`${value}`, at(`run/systemd/units/log-rate-limit-${name}:${UNIT}`));
  link('interval', /IntervalSec=(\d+)s/.exec(rate)[1] * 1e6);
  link('burst', /Burst=(\d+)/.exec(rate)[1]);

  const mounts = ['run', 'var/log', 'var/spool', 'etc/rsyslog.d']
    .map((name) => `mount -n --bind ${at(name)} /${name}`)
    .join(' && ');
  const confined = (flags, command, isReady) =>
    new Daemon({
      program: 'unshare',
      args: ['--mount', ...flags, 'sh', '-c', `${mounts} && exec ${command}`],
      options: { env: { SYSTEMD_LOG_TARGET: 'console' } },
      isReady,
    });

  async function query(sql) {
    const headers = { Authorization: `Basic ${btoa('default:secret')}`, Connection: 'close' };
    const reply = await fetch(url, { method: 'POST', body: sql, headers });
    if (!reply.ok) throw new Error(await reply.text());
    return reply.text();
  }

  const socket = at('run/systemd/journal/stdout');
  const journald = confined(['--net', '--cgroup'], '/lib/systemd/systemd-journald', async () =>
    fs.existsSync(socket),
  );
  const rsyslog = confined([], `${rsyslogd} -n -iNONE -f ${at('rsyslog.conf')}`, async () => true);
  const clickHouse = new Daemon({
    program: 'clickhouse-server',
    args: [`--config-file=${at('config.xml')}`],
    isReady: () => query('SELECT 1'),
  });

  return {
    journald,
    rsyslog,
    clickHouse,
    query,
    rows: async (sql) => JSON.parse(await query(`${sql} FORMAT JSON`)).data,
    read: (name) => (fs.existsSync(at(name)) ? fs.readFileSync(at(name), 'utf8') : ''),

    async runFile(name) {
      const sql = fs.readFileSync(shipped(name), 'utf8').replace(/^--.*/gm, '');
      for (const statement of sql.split(';')) if (statement.trim()) await query(statement);
    },

    /** A stream like the one that systemd gives a unit as its standard output and error. */
    async unitOutput() {
      const stream = net.connect({ path: socket, allowHalfOpen: true });
      await once(stream, 'connect');
      stream.write(`env\n${UNIT}\n6\n1\n0\n0\n0\n`);
      return stream;
    },

    logFromElsewhere(line) {
      execFileSync('logger', ['--socket', at('run/systemd/journal/dev-log'), '-t', 'env', line]);
    },

    async stop() {
      for (const daemon of [rsyslog, journald, clickHouse]) await daemon.stop();
      remove(folder);
    },
  };
}
