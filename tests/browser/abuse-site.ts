// A site of its own for the tests of abuse, since a takedown holds its maker's later pastes.
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { migrate } from '../../lib/infra/db/migrate';
import { newDataDir, remove, root } from '../support/data-dir';
import { ADMIN_TOKEN, freePort, startServer } from '../support/server';
import { newAccount, startSession } from './account-page';
import { test as base, expect } from './fixtures';

export const CREATES_A_DAY = 12;
export const CONTACT = 'abuse@paste.test';
export const TERMS = 'https://paste.test/terms';

/** A hold would end within a second. This gives up on its scan, until an admin retries that. */
const STALL_HELD_SCANS = `
  CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    UPDATE outbox SET run_at = NULL, dead_at = now(), attempts = 10, last_error = 'No <b>scanner</b>'
    WHERE id = NEW.id AND topic = 'paste.created' AND subject_id IN (SELECT id FROM pastes WHERE held);
    RETURN NULL;
  END $$;
  CREATE CONSTRAINT TRIGGER stall AFTER INSERT ON outbox INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION stall()`;

let addresses = 0;
/** The site trusts this header from loopback, so each person in a test has an address. */
export const newAddress = () => ({ 'X-Forwarded-For': `2001:db8:${++addresses}::1` });

export const test = base.extend({
  server: [
    async ({}, provide) => {
      const [dataDir, port] = [await newDataDir(), await freePort()];
      const database = await PGlite.create(path.join(dataDir, 'db'));
      await migrate(database, path.join(root, 'prisma/migrations'));
      await database.exec(STALL_HELD_SCANS);
      await database.close();
      const env = {
        APP_URL: `http://localhost:${port}`,
        TRUSTED_PROXIES: '127.0.0.1',
        ABUSE_CONTACT: CONTACT,
        TERMS_URL: TERMS,
        MAX_PASTE_BYTES: '64KiB',
        MAX_ANONYMOUS_BYTES: '64KiB',
        RATE_LIMITS: 'on',
        RATE_LIMIT_READS: '100000/m',
        RATE_LIMIT_SIGN_UPS: '1000/h',
        RATE_LIMIT_CREATES: `${CREATES_A_DAY}/d`,
      };
      const server = await startServer({ dataDir, port, env });
      await provide(server);
      await server.stop();
      remove(dataDir);
    },
    { scope: 'worker' },
  ],

  extraHTTPHeaders: ({}, provide) => provide(newAddress()),

  /** Calls the API as a stranger, or with the token in `headers`. */
  api: ({ server }, provide) =>
    provide(async (method, path, body, headers = {}) =>
      fetch(`${server.siteUrl}/api/v1${path}`, {
        method,
        headers: { ...newAddress(), ...headers },
        body: body?.constructor === Object ? JSON.stringify(body) : body,
      }),
    ),

  createPaste: ({ api }, provide) =>
    provide(async (body, options = {}, headers = {}) => {
      const reply = await api('POST', `/pastes?${new URLSearchParams(options)}`, body, headers);
      expect(reply.status).toBe(201);
      return reply.json();
    }),

  operator: ({ api }, provide) =>
    provide(async (method, path, body) => {
      const reply = await api(method, `/admin${path}`, body, {
        Authorization: `Bearer ${ADMIN_TOKEN}`,
      });
      expect(reply.ok, `${method} ${path}`).toBe(true);
      return reply.status === 204 ? null : reply.json();
    }),

  /** Signs the page in to a new account with this role. */
  signInAs: ({ server, operator }, provide) =>
    provide(async (page, role) => {
      const username = await newAccount(server);
      await operator('PATCH', `/users/${username}`, { role });
      await startSession(page, username);
      return username;
    }),
});

export const dialog = (page) => page.getByRole('dialog');
export const news = (page, text) => page.getByRole('status').filter({ hasText: text });
