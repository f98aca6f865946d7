import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startServer } from '../start-server.mjs';
import { seed } from './seed.mjs';

const ADMIN_TOKEN = randomBytes(24).toString('hex');
const LOGIN = { username: 'bench', password: 'only for the benchmark' };

/** Everything is on. The limits are counted but out of reach, and sweeps wait to be asked for. */
const SETTINGS = {
  ADMIN_TOKEN,
  RATE_LIMITS: 'on',
  RATE_LIMIT_READS: '1000000000/m',
  RATE_LIMIT_CREATES: '1000000000/m',
  RATE_LIMIT_TRAFFIC: '1000000GB/d',
  SWEEP_INTERVAL: '1d',
};

/** Takes all of that back, but for the token that reads the metrics. */
export const DEFAULT_SETTINGS = {
  ...Object.fromEntries(Object.keys(SETTINGS).map((name) => [name, undefined])),
  MAX_ANONYMOUS_BYTES: undefined,
  ADMIN_TOKEN,
};

/** One instance, and what it stores. */
export class Site {
  /** How far cold reads have walked through the seeded pastes. */
  steps = 0;

  static async start(name, { folder, storage, nodeFlags }, settings = {}) {
    const dataDir = path.join(folder, name);
    const all = { ...SETTINGS, ...(await storage.install(name)), ...settings };
    const server = await startServer(dataDir, all, nodeFlags);
    return Object.assign(new Site(), { name, storage, server, notesFile: `${dataDir}.json` });
  }

  /** Kept beside its data, so that a folder which is used again is not seeded again. */
  get notes() {
    return fs.existsSync(this.notesFile) ? JSON.parse(fs.readFileSync(this.notesFile, 'utf8')) : {};
  }

  note(more) {
    fs.writeFileSync(this.notesFile, JSON.stringify({ ...this.notes, ...more }));
  }

  async call(address, { token, body, method = body === undefined ? 'GET' : 'POST', headers } = {}) {
    const reply = await fetch(`${this.server.siteUrl}/${address}`, {
      method,
      headers: { ...headers, ...(token && { Authorization: `Bearer ${token}` }) },
      body,
    });
    if (!reply.ok) throw new Error(`${address}: ${await reply.text()}`);
    return reply;
  }

  async post(address, body, token) {
    return (await this.call(`api/v1/${address}`, { body, token })).json();
  }

  /** From the first page that Next renders, Node runs its hooks on every request. */
  async renderPage() {
    await (await this.call('signin')).text();
  }

  runJob(query) {
    return this.post(`admin/jobs/${query}`, '', ADMIN_TOKEN);
  }

  async metric(start) {
    const lines = (await (await this.call('metrics', { token: ADMIN_TOKEN })).text()).split('\n');
    const found = lines.filter((line) => line.startsWith(`pastewell_${start}`));
    if (found.length === 0) throw new Error(`There is no metric ${start}.`);
    return found.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
  }

  async untilScanned() {
    while ((await this.metric('outbox_events')) > 0) await sleep(500);
  }

  async seed(pastes, { bodies = true } = {}) {
    await this.server.stop();
    await this.storage.open(this.name, (stores) =>
      seed(bodies ? stores : { ...stores, putBodies() {} }, pastes),
    );
    await this.server.start();
  }

  async signUp(username = LOGIN.username) {
    const login = { ...LOGIN, username };
    const { id: ownerId } = await this.post('accounts', JSON.stringify(login));
    const { token } = await this.post('tokens', JSON.stringify({ ...login, name: 'bench' }));
    return { ownerId, token };
  }

  /** Makes it hold `count` pastes, of which the first `readable` have bodies. */
  async fill(count, readable = count) {
    if (this.notes.count === count) return this;
    if (this.notes.count) throw new Error('This folder was seeded with another number of pastes.');
    console.error(`Seeding ${count} pastes…`);
    const { ownerId, token } = await this.signUp();
    await this.seed({ from: 0, to: readable, ownerId });
    if (readable < count)
      await this.seed({ from: readable, to: count, ownerId }, { bodies: false });
    this.note({ count, readable, token, next: count });
    return this;
  }

  async addBacklog(count) {
    // An earlier scenario may have left some that are due.
    await this.runJob('sweep?unpaced=true');
    const from = this.notes.next;
    this.note({ next: from + count });
    await this.seed({ from, to: from + count, due: true });
  }
}
