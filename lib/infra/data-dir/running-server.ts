// The embedded database takes one process at a time. While a server has it, an operator's command
// works through that server, and finds it by this note in DATA_DIR.
import fs from 'node:fs/promises';
import net from 'node:net';
import path from 'node:path';
import type { Infrastructure } from '../infrastructure';
import { nullIfMissing } from '../system-error';

export interface RunningServer {
  origin: string;
  token: string;
}

const noteIn = (dataDir: string) => path.join(dataDir, 'server.json');

/** Where a command on the same machine reaches the server. */
export function ownOrigin(config: Infrastructure['config']): string {
  const host = config.host.replace(/^0\.0\.0\.0$/, '127.0.0.1').replace(/^::$/, '::1');
  return `http://${net.isIPv6(host) ? `[${host}]` : host}:${config.port}`;
}

export async function announceServer({ config, operatorToken }: Infrastructure): Promise<void> {
  const note: RunningServer = { origin: ownOrigin(config), token: operatorToken };
  await fs.writeFile(noteIn(config.dataDir), JSON.stringify(note), { mode: 0o600 });
}

/** A note outlives a crash, so it counts only while DATA_DIR is locked. */
export async function findServer(dataDir: string): Promise<RunningServer | null> {
  const text = await fs.readFile(noteIn(dataDir), 'utf8').catch(nullIfMissing);
  return text ? (JSON.parse(text) as RunningServer) : null;
}
