// What to tell an operator whose Postgres URL does not work. No sentence quotes the URL or a name
// from it: a password with an unescaped / or @ ends up in the host or the database's name.
import { errorCode, reasonOf } from '../../system-error';

export type UrlSetting = 'DATABASE_URL' | 'DATABASE_REPLICA_URL';

/** The first whose pattern matches the error's code and message applies. */
const REMEDIES: [RegExp, (setting: UrlSetting, code: string) => string][] = [
  [
    /^(SELF_SIGNED_CERT|DEPTH_ZERO_SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)|CERT_SIGNATURE)/,
    (setting) =>
      `Postgres's certificate is not signed by an authority that is trusted here. Download your provider's CA certificate, and name it in ${setting} with sslrootcert=/path/to/ca.pem.`,
  ],
  [
    /^ERR_TLS_CERT_ALTNAME_INVALID/,
    (setting) =>
      `Postgres's certificate is for another host name. Use that name in ${setting}, or check only its authority with uselibpqcompat=true&sslmode=verify-ca&sslrootcert=/path/to/ca.pem.`,
  ],
  [
    /^CERT_(HAS_EXPIRED|NOT_YET_VALID)/,
    (setting) =>
      `Postgres's certificate, or its authority's, has expired or is not valid yet. Check this machine's clock, then renew the certificate or the sslrootcert file in ${setting}.`,
  ],
  [
    /^E\w+ E\w+: .*, (open|read)\b/,
    (setting, code) =>
      `A file that ${setting} names with sslrootcert=, sslcert= or sslkey= cannot be read (${code}). Give its full path, and let the user that runs Pastewell read it.`,
  ],
  [
    /does not support SSL/,
    (setting) =>
      `Postgres does not offer TLS. Turn it on there, or on a private network use sslmode=disable in ${setting}.`,
  ],
  [
    /no encryption|SSL off|(SSL|TLS).* required|connection is insecure/,
    (setting) =>
      `Postgres refuses this connection without TLS. Add sslmode=verify-full to ${setting}, or allow this machine in pg_hba.conf.`,
  ],
  [
    /pg_hba\.conf/,
    (setting) =>
      `Postgres does not let the user in ${setting} connect from this machine. Allow it in pg_hba.conf, or in your provider's list of addresses.`,
  ],
  [
    /^28|password must be|password authentication failed|URI malformed/,
    (setting) =>
      `Postgres did not accept the user name or password. Check ${setting}, and percent-encode any @ : / ? # or % in the password.`,
  ],
  [
    /^3D000/,
    (setting) =>
      `Postgres has no database of that name. Create it with CREATE DATABASE, or correct the name in ${setting}.`,
  ],
  [
    /^53300/,
    (setting) =>
      `Postgres has no free connection for ${setting}. Lower DATABASE_POOL_SIZE, or raise max_connections there.`,
  ],
  [
    /^(ENOTFOUND|EAI_AGAIN)/,
    (setting, code) =>
      `Postgres's host name was not found (${code}). Check ${setting}, and percent-encode any @ : / ? # or % in the password.`,
  ],
  [
    /^(ECONN|ETIMEDOUT|E\w+UNREACH|EADDRNOTAVAIL)|timeout|terminated|took too long/,
    (setting, code) =>
      `Postgres cannot be reached (${code || 'no answer'}). Check ${setting}, that Postgres is running, and that its firewall admits this machine.`,
  ],
];

export function connectionAdvice(error: unknown, setting: UrlSetting): string {
  const [code, reason] = [errorCode(error) ?? '', reasonOf(error)];
  const remedy = REMEDIES.find(([pattern]) => pattern.test(`${code} ${reason}`))?.[1];
  return remedy?.(setting, code) ?? `Postgres cannot be used (${reason}). Check ${setting}.`;
}
