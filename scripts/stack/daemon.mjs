import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram } from './programs.mjs';

const KEPT_OUTPUT = 1 << 20;
const PORTS = 10_000;

async function listenOn(port) {
  const server = net.createServer().listen(port, '127.0.0.1').unref();
  return once(server, 'listening').then(
    () => server,
    () => null,
  );
}

/**
 * From below the range that the system hands to outgoing connections, so that nothing takes a port
 * between its being found free and a server listening on it. This process also keeps a twin of the
 * port open until it ends, which stops any other call, here or in another process, from choosing it.
 */
export async function freePort() {
  for (;;) {
    const port = PORTS + Math.floor(Math.random() * PORTS);
    const probe = (await listenOn(port + PORTS)) && (await listenOn(port));
    if (!probe) continue;
    await new Promise((resolve) => probe.close(resolve));
    return port;
  }
}

export async function accepts(port) {
  const socket = net.connect(port, '127.0.0.1');
  await once(socket, 'connect').finally(() => socket.destroy());
  return true;
}

/** Postgres's children each lead a group of their own. Only Linux says who they are. */
function descendantsOf(pid) {
  try {
    const children = fs
      .readdirSync(`/proc/${pid}/task`)
      .flatMap(
        (task) => fs.readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
      );
    return children.flatMap((child) => [Number(child), ...descendantsOf(child)]);
  } catch {
    return [];
  }
}

/** A server, in a process group of its own so that a signal reaches its children too. */
export class Daemon {
  output = '';

  /** `isReady` may throw for no. */
  constructor({ program, args, options = {}, isReady }) {
    Object.assign(this, { program, args, options, isReady });
  }

  get isRunning() {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }

  get pids() {
    return this.isRunning ? [this.child.pid, ...descendantsOf(this.child.pid)] : [];
  }

  async start() {
    const env = { PATH: process.env.PATH, ...this.options.env };
    const child = spawn(findProgram(this.program), this.args, {
      ...this.options,
      env,
      detached: true,
    });
    const keep = (chunk) => (this.output = (this.output + chunk).slice(-KEPT_OUTPUT));
    child.stdout?.on('data', keep);
    child.stderr.on('data', keep);
    const killOnExit = () => this.signal('SIGKILL');
    process.setMaxListeners(0).prependOnceListener('exit', killOnExit);
    this.child = child;
    this.exited = once(child, 'close').finally(() => process.off('exit', killOnExit));

    while (this.isRunning) {
      if (await this.isReady(this).catch(() => false)) return this;
      await sleep(50);
    }
    await this.exited;
    throw new Error(`${this.program} ended before it was ready:\n${this.output}`);
  }

  signal(name) {
    if (!this.isRunning) return;
    for (const pid of [-this.child.pid, ...descendantsOf(this.child.pid)]) {
      try {
        process.kill(pid, name);
      } catch {
        // It has ended meanwhile.
      }
    }
  }

  async stop(signal = 'SIGKILL') {
    this.signal(signal);
    this.signal('SIGCONT');
    await this.exited;
  }
}
