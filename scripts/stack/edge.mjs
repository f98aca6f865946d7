// Varnish and HAProxy, on the very files in deploy/ with only their addresses changed.
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../run.mjs';
import { accepts, Daemon, freePort } from './daemon.mjs';

const loopback = (port) => `127.0.0.1:${port}`;

export async function startVarnish(folder, appPorts) {
  fs.cpSync(path.join(root, 'deploy/varnish'), folder, { recursive: true });
  const file = path.join(folder, 'default.vcl');
  const vcl = fs.readFileSync(file, 'utf8');
  fs.writeFileSync(
    file,
    vcl.replace(/"127\.0\.0\.1:300(\d)"/g, (_, n) => `"${loopback(appPorts[n - 1])}"`),
  );

  const [port, purgePort] = [await freePort(), await freePort()];
  const purgeUrl = `http://${loopback(purgePort)}`;
  const daemon = await new Daemon({
    program: 'varnishd',
    args: [
      ...['-j', 'none', '-F', '-n', path.join(folder, 'run'), '-f', file, '-T', 'none'],
      ...['-a', loopback(port), '-a', `purge=${loopback(purgePort)}`, '-s', 'malloc,64m'],
      ...['-s', 'Transient=malloc,256m', '-p', 'nuke_limit=100000'],
    ],
    isReady: async () => (await fetch(purgeUrl, { method: 'PURGE', headers: { xkey: 'none' } })).ok,
  }).start();
  return Object.assign(daemon, { port, purgeUrl });
}

export async function startGateway({ port, varnishPort, appPorts, env: more = {} }) {
  const env = {
    HTTP_ADDRESS: loopback(port),
    VARNISH: loopback(varnishPort),
    APP1: loopback(appPorts[0]),
    APP2: loopback(appPorts[1]),
    ...more,
  };
  const daemon = await new Daemon({
    program: 'haproxy',
    args: ['-db', '-f', path.join(root, 'deploy/haproxy.cfg')],
    options: { env },
    isReady: () => accepts(port),
  }).start();
  return Object.assign(daemon, { port });
}
