// The real database, store and caches in this process, around a clock that the test moves.
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { afterAll, beforeAll, beforeEach, vi } from 'vitest';
import { openScanners } from '@/lib/abuse/open-scanners';
import { ANONYMOUS } from '@/lib/callers/caller';
import { assembleServices } from '@/lib/wiring/assemble-services';
import { FileStore } from '@/lib/infra/blobs/file-store';
import { parseConfig } from '@/lib/infra/config/config';
import { prismaOnPGlite } from '@/lib/infra/db/embedded/prisma-on-pglite';
import { migrate } from '@/lib/infra/db/migrate';
import { createLogger } from '@/lib/infra/log/log';
import { pairStores } from '@/lib/infra/blobs/pair-stores';
import { openPaste } from '@/lib/pastes/access';
import { plainBody } from '@/lib/pastes/body/read';
import { createPaste } from '@/lib/pastes/create-paste';
import { revealPaste } from '@/lib/pastes/reveal-paste';
import { parsePasteOptions } from '@/lib/shared/paste/paste-options';
import { createDatabase } from '@/lib/wiring/database';
import { newDataDir, remove, root } from './data-dir';

export const MIGRATIONS = path.join(root, 'prisma/migrations');

export const newClient = (address = '192.0.2.1') => ({ address });

/** The code that `action` is refused with. A fault, which would be a 503, is `fault`. */
export async function refusalOf(action) {
  try {
    await action();
    return 'none';
  } catch (error) {
    return error.name === 'PastewellError' ? error.code : 'fault';
  }
}

/** Call at the top of a test file. Each test gets empty tables, an empty store and cold caches. */
export function inProcessApp(env = {}) {
  const app = {
    time: 0,
    pass: (ms) => (app.time += ms),
    async create(text, options = {}, more = {}) {
      return createPaste(app.services, {
        caller: ANONYMOUS,
        client: newClient(),
        sent: Buffer.from(text),
        options: parsePasteOptions(Object.entries(options)),
        password: null,
        idempotencyKey: null,
        ...more,
      });
    },
    async read({ id }) {
      const paste = await openPaste(app.services, id, { want: 'raw' });
      return new Response(await plainBody(app.services, paste)).text();
    },
    async reveal({ id }, more = {}) {
      const load = (paste) => plainBody(app.services, paste);
      const { body } = await revealPaste(app.services, {
        id,
        caller: ANONYMOUS,
        client: newClient(),
        password: null,
        load,
        ...more,
      });
      return new Response(body).text();
    },
    row: ({ id }) => app.prisma.paste.findUnique({ where: { id } }),
    /** As after a restart: the same stores, and nothing in memory. */
    restart(changes = {}) {
      app.services = assembleServices({ ...app.foundations, ...changes });
      app.services.abuse.scanners = app.scanners;
    },
  };

  beforeAll(async () => {
    app.dataDir = await newDataDir();
    app.pglite = await PGlite.create(path.join(app.dataDir, 'db'));
    await migrate(app.pglite, MIGRATIONS);
    Object.assign(app, prismaOnPGlite(app.pglite));
  });

  beforeEach(async () => {
    const { rows } = await app.pglite.query(
      `SELECT tablename FROM pg_tables
       WHERE schemaname = 'public' AND tablename NOT IN ('_prisma_migrations', 'installation')`,
    );
    await app.pglite.exec(`TRUNCATE ${rows.map(({ tablename }) => tablename).join(', ')}`);
    const bodies = path.join(app.dataDir, 'bodies');
    remove(bodies);

    const log = createLogger('silent');
    app.time = Date.now();
    app.db = createDatabase(app);
    app.blobs = new FileStore(bodies, 0, log);
    app.foundations = {
      config: parseConfig({ RATE_LIMITS: 'off', ...env }),
      now: () => app.time,
      log,
      secret: 'test',
      db: app.db,
      blobs: app.blobs,
    };
    await pairStores(app.db, app.blobs);
    app.scanners ??= await openScanners(app.foundations);
    app.restart();
  });

  afterAll(async () => {
    await app.scanners?.own.close();
    await app.pglite.close();
    remove(app.dataDir);
  });

  return app;
}

/** A promise that the test settles, to hold one step while another overtakes it. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

/** Makes a method's next call do its work and then fail, as a lost acknowledgement does. */
export function loseAnswer(object, method) {
  const real = object[method].bind(object);
  vi.spyOn(object, method).mockImplementationOnce(async (...args) => {
    await real(...args);
    throw new Error('The connection was lost.');
  });
}
