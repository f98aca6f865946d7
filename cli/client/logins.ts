import path from 'node:path';
import { environment } from '../environment';
import { readJsonFile, writePrivately } from './private-files';

export interface Login {
  username: string;
  token: string;
  /** Only of a token that `login` made, which is the only kind that it revokes. */
  tokenId?: string;
}

interface Logins {
  /** The origin of the latest login, which is the default server. */
  current?: string;
  sites: Record<string, Login>;
}

const loginsFile = () => path.join(environment.configFolder(), 'logins.json');

export function readLogins(): Logins {
  return { sites: {}, ...readJsonFile<Logins>(loginsFile()) };
}

/** Null signs out, and leaves the default server as it is. */
export function saveLogin(origin: string, login: Login | null): void {
  const logins = readLogins();
  if (login) Object.assign(logins, { current: origin }).sites[origin] = login;
  else delete logins.sites[origin];
  writePrivately(loginsFile(), `${JSON.stringify(logins, null, 2)}\n`);
}
