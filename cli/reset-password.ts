import fs from 'node:fs';
import http, { type IncomingMessage } from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { noSuchUser, resetLinkFor } from '@/lib/accounts/manage-users';
import type { Config } from '@/lib/infra/config/config';
import { loadConfig } from '@/lib/infra/config/load-config';
import { isDataDirLocked } from '@/lib/infra/data-dir';
import { createLogger } from '@/lib/infra/log';
import { openServices } from '@/lib/infra/open-services';
import { findServer } from '@/lib/infra/running-server';
import { StartupError } from '@/lib/infra/startup-error';
import { usernameSchema } from '@/lib/shared/account-schemas';
import type { OneTimeLink } from '@/lib/shared/account-types';
import type { Problem } from '@/lib/shared/api-types';
import { PastewellError } from '@/lib/shared/errors';

function notAnswering(): never {
  throw new StartupError('A server has the database, and is not answering yet. Try again shortly.');
}

async function throughServer({ dataDir }: Config, username: string): Promise<OneTimeLink> {
  const { origin, token } = (await findServer(dataDir)) ?? notAnswering();
  const url = `${origin}/api/v1/admin/users/${username}/reset-link`;
  // Any name but the content host's reaches the API, and the listening address could be that one.
  const headers = { Authorization: `Bearer ${token}`, Host: 'operator.invalid' };
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    http.request(url, { method: 'POST', headers, agent: false }, resolve).on('error', reject).end();
  }).catch(notAnswering);

  const body = await json(reply);
  if (reply.statusCode === 201) return body as OneTimeLink;
  throw new PastewellError((body as Problem).code, (body as Problem).detail);
}

async function directly(config: Config, username: string): Promise<OneTimeLink> {
  const { services, close } = await openServices(config, createLogger('silent'));
  return resetLinkFor(services, { kind: 'operator' }, username).finally(close);
}

export async function resetPassword(name: string): Promise<string> {
  const config = loadConfig();
  const username = usernameSchema.safeParse(name).data;
  if (username === undefined) throw noSuchUser();
  if (config.postgres) return (await directly(config, username)).url;
  if (!fs.existsSync(path.join(config.dataDir, 'db'))) {
    throw new StartupError(
      `There is no database in ${config.dataDir}. Set DATA_DIR as the server has it.`,
    );
  }
  const makeLink = (await isDataDirLocked(config.dataDir)) ? throughServer : directly;
  return (await makeLink(config, username)).url;
}
