// The one place where the command reads or changes its environment.
import os from 'node:os';
import path from 'node:path';

const variable = (name: string) => process.env[name] || undefined;

const inEitherCase = (name: string) => (variable(name) ?? variable(name.toUpperCase()))?.trim();

/** The XDG specification says to ignore a relative path. */
function folder(name: string, underHome: string): string {
  const base = variable(name) ?? '';
  return path.join(path.isAbsolute(base) ? base : path.join(os.homedir(), underHome), 'pastewell');
}

export const environment = {
  server: variable('PASTEWELL_URL'),
  token: variable('PASTEWELL_TOKEN')?.trim(),
  password: variable('PASTEWELL_PASSWORD'),
  proxies: { http: inEitherCase('http_proxy'), https: inEitherCase('https_proxy') },
  noProxy: inEitherCase('no_proxy') ?? '',
  configFolder: () => folder('XDG_CONFIG_HOME', '.config'),
  stateFolder: () => folder('XDG_STATE_HOME', '.local/state'),
};

export function overrideSettings(settings: Record<string, string | undefined>): void {
  for (const [name, value] of Object.entries(settings)) {
    if (value !== undefined) process.env[name] = value;
  }
}
