// Caddy and nginx on the very files in deploy/, with only their names, addresses and paths changed.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import tls from 'node:tls';
import { accepts, Daemon, freePort } from '../../scripts/stack/daemon.mjs';
import { remove, root, scratchFolder } from './data-dir';

export const PROXIES = ['caddy', 'nginx'];

function shipped(name, appPort) {
  return fs
    .readFileSync(path.join(root, 'deploy', name), 'utf8')
    .replaceAll('127.0.0.1:3000', `127.0.0.1:${appPort}`)
    .replaceAll('paste.example.com', 'paste.test')
    .replaceAll('raw.example.net', 'raw.test');
}

/** Caddy's own authority signs, so it calls nobody, and it leaves the machine's trust store alone. */
function caddy(folder, { appPort, httpPort, httpsPort, secure }) {
  const local = ['admin off', 'default_bind 127.0.0.1', 'local_certs', 'skip_install_trust'];
  const ports = [`http_port ${httpPort}`, `https_port ${httpsPort}`];
  const config = shipped('Caddyfile', appPort)
    .replace(/^\{$/m, ['{', ...local, ...ports].join('\n'))
    .replace(/\w+\.test/g, secure ? '$&' : 'http://$&');
  const file = path.join(folder, 'Caddyfile');
  fs.writeFileSync(file, config);
  return {
    args: ['run', '--config', file],
    options: { env: { HOME: folder } },
    authority: path.join(folder, '.local/share/caddy/pki/authorities/local/root.crt'),
  };
}

function nginx(folder, { appPort, httpPort, httpsPort, secure }) {
  const authority = path.join(folder, 'fullchain.pem');
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test';
  const names = ['-addext', 'subjectAltName=DNS:paste.test,DNS:raw.test'];
  const files = ['-keyout', 'privkey.pem', '-out', authority];
  execFileSync('openssl', [...request.split(' '), ...names, ...files], {
    cwd: folder,
    stdio: 'pipe',
  });

  const site = shipped('nginx.conf', appPort)
    .replace(/.*# HTTPS$/gm, secure ? '$&' : '')
    .replace(/.*listen \[::\].*/g, '')
    .replace('listen 80', `listen 127.0.0.1:${httpPort}`)
    .replace('listen 443', `listen 127.0.0.1:${httpsPort}`)
    .replaceAll(/\/etc\/letsencrypt\/live\/paste\.test|\/var\/log\/nginx/g, folder);
  // Around it, what Debian's nginx.conf sets. Its workers cannot write a temporary file here.
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${folder}/spool;`,
  );
  const file = path.join(folder, 'nginx.conf');
  fs.writeFileSync(
    file,
    `daemon off; pid ${folder}/pid; error_log ${folder}/error.log; events {}
     http { access_log ${folder}/access.log; gzip on; ${temporary.join(' ')}\n${site}\n}`,
  );
  return { args: ['-c', file], authority };
}

/** `port` is the site's. With `secure` it takes HTTPS, and `httpPort` redirects to it. */
export async function startProxy(program, { appPort, port, secure }) {
  const folder = scratchFolder();
  port ??= await freePort();
  const [httpPort, httpsPort] = secure ? [await freePort(), port] : [port, await freePort()];
  const ports = { appPort, httpPort, httpsPort, secure };
  const { authority, ...command } = { caddy, nginx }[program](folder, ports);
  const trust = () => ({ servername: 'paste.test', ca: fs.readFileSync(authority) });

  async function isReady() {
    if (!secure) return accepts(port);
    const socket = tls.connect({ host: '127.0.0.1', port, ...trust() });
    return once(socket, 'secureConnect').finally(() => socket.destroy());
  }
  const daemon = await new Daemon({ program, ...command, isReady }).start();

  return {
    port,
    httpPort,
    trust,
    /** Access and error logs alike, wherever it writes them. */
    logs() {
      const files = fs.readdirSync(folder).filter((name) => name.endsWith('.log'));
      const texts = files.map((name) => fs.readFileSync(path.join(folder, name), 'utf8'));
      return [daemon.output, ...texts].join('\n');
    },
    stop: () => daemon.stop().then(() => remove(folder)),
  };
}
