// How an operator's command reaches an installation: by opening it, or, while a server has the
// embedded database, through that server.
import http, { type IncomingMessage } from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import type { Config } from '@/lib/infra/config/config';
import { isDataDirLocked } from '@/lib/infra/data-dir/data-dir';
import { hasDatabase } from '@/lib/infra/db/embedded/folder';
import { migrationState } from '@/lib/infra/db/migrate';
import { installedFile } from '@/lib/infra/installed-file';
import { createLogger } from '@/lib/infra/log/log';
import { openServices } from '@/lib/wiring/open-services';
import { findServer } from '@/lib/infra/data-dir/running-server';
import type { Services } from '@/lib/services';
import { refuseUnfinishedRestore } from '@/lib/infra/data-dir/unfinished-restore';
import type { Problem } from '@/lib/shared/api/api-types';
import { PastewellError } from '@/lib/shared/errors';
import { Failure } from './failure';

/** Posts to the running server, and returns its reply unless that is a refusal. */
export type Ask = (path: string, fields?: object) => Promise<IncomingMessage>;

interface Ways<T> {
  directly(services: Services): Promise<T>;
  throughServer(ask: Ask): Promise<T>;
}

/** Standard output holds only a command's result. */
export const commandLog = () => createLogger('error', process.stderr);

function notAnswering(): never {
  throw new Failure(
    'Another process is using the database, and is not answering. Try again shortly.',
  );
}

async function serverOf({ dataDir }: Config): Promise<Ask> {
  const { origin, token } = (await findServer(dataDir)) ?? notAnswering();
  // Any name but the content host's reaches the API, and the listening address could be that one.
  const headers = { Authorization: `Bearer ${token}`, Host: 'operator.invalid' };
  return async (path, fields = {}) => {
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      http
        .request(origin + path, { method: 'POST', headers, agent: false }, resolve)
        .on('error', reject)
        .end(JSON.stringify(fields));
    }).catch(notAnswering);
    if (reply.statusCode === 200 || reply.statusCode === 201) return reply;
    const { code, detail } = (await json(reply).catch(notAnswering)) as Problem;
    throw new PastewellError(code, detail);
  };
}

export function requireEmbeddedDatabase({ dataDir }: Config): void {
  if (hasDatabase(path.join(dataDir, 'db'))) return;
  throw new Failure(
    `There is no database in ${dataDir}. Set DATA_DIR to the folder that the server uses.`,
  );
}

/** Opening a database migrates it, which must not happen unasked under servers that are using it. */
export async function checkPostgres({ postgres }: Config, { mayBeNew = false } = {}) {
  if (!postgres) return;
  const { withSession } = await import('@/lib/infra/db/postgres/open-postgres');
  const { isNew, pending } = await withSession(postgres, (session) =>
    migrationState(session, installedFile('prisma/migrations')),
  );
  if (isNew && !mayBeNew) {
    throw new Failure(
      'This database is empty. Set DATABASE_URL to the database that the server uses.',
    );
  }
  if (!isNew && pending.length > 0) {
    throw new Failure(
      'The database is from an older Pastewell. Use that release, or run `pastewell migrate` first.',
    );
  }
}

export async function withServices<T>(config: Config, work: (services: Services) => Promise<T>) {
  const { services, close } = await openServices(config, commandLog());
  return work(services).finally(close);
}

/** For a command that needs an installation to be there, and makes none. */
export async function operate<T>(config: Config, ways: Ways<T>): Promise<T> {
  await checkPostgres(config);
  if (!config.postgres) {
    requireEmbeddedDatabase(config);
    if (await isDataDirLocked(config.dataDir)) return ways.throughServer(await serverOf(config));
  }
  return withServices(config, async (services) => {
    await refuseUnfinishedRestore(services.db);
    return ways.directly(services);
  });
}

export function stepThrough<Input extends object, Output>(ask: Ask, task: string) {
  return async (input: Input) => (await json(await ask(`/api/operator/${task}`, input))) as Output;
}

/** For work done in short steps, each of which a running server can do as `task`. */
export function operateInSteps<Input extends object, Output, T>(
  config: Config,
  task: string,
  step: (services: Services, input: Input) => Promise<Output>,
  work: (step: (input: Input) => Promise<Output>) => Promise<T>,
): Promise<T> {
  return operate(config, {
    directly: (services) => work((input) => step(services, input)),
    throughServer: (ask) => work(stepThrough<Input, Output>(ask, task)),
  });
}
