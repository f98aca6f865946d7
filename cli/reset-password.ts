import { json } from 'node:stream/consumers';
import { noSuchUser, resetLinkFor } from '@/lib/accounts/manage-users';
import { loadConfig } from '@/lib/infra/config/load-config';
import { usernameSchema } from '@/lib/shared/api/account-schemas';
import type { OneTimeLink } from '@/lib/shared/api/account-types';
import { operate } from './operator';

export async function resetPassword(name: string): Promise<string> {
  const config = loadConfig();
  const username = usernameSchema.safeParse(name).data;
  if (username === undefined) throw noSuchUser();
  const { url } = await operate(config, {
    directly: (services) => resetLinkFor(services, { kind: 'operator' }, username),
    throughServer: async (ask) =>
      (await json(await ask(`/api/v1/admin/users/${username}/reset-link`))) as OneTimeLink,
  });
  return url;
}
