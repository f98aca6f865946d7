import fs from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import { sha256Hex } from '@/lib/infra/crypto/digest';
import { installedFile } from '@/lib/infra/installed-file';
import { StartupError } from '@/lib/infra/startup-error';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { detectCharset } from '@/lib/shared/charsets/detect-charset';

export const WORKER_FILE = 'dist/scan-worker.js';

export interface RuleFile {
  /** The same wherever the folder is. */
  name: string;
  path: string;
  source: string;
}

/** Hidden entries are passed over: a mounted ConfigMap keeps a second copy of each file in one. */
async function filesUnder(folder: string, within = ''): Promise<string[]> {
  const files: string[] = [];
  for (const entry of (await fs.readdir(path.join(folder, within))).sort()) {
    if (entry.startsWith('.')) continue;
    const name = path.posix.join(within, entry);
    const isFolder = (await fs.stat(path.join(folder, name))).isDirectory();
    if (isFolder) files.push(...(await filesUnder(folder, name)));
    else if (/\.yara?$/i.test(name)) files.push(name);
  }
  return files;
}

async function readFolder(label: string, folder: string): Promise<RuleFile[]> {
  const files: RuleFile[] = [];
  try {
    for (const name of await filesUnder(folder)) {
      const file = path.join(folder, name);
      const bytes = await fs.readFile(file);
      const source = decodeText(bytes, detectCharset(bytes) ?? 'utf-8').replaceAll('\r\n', '\n');
      files.push({ name: `${label}/${name}`, path: file, source });
    }
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    throw new StartupError(`The YARA rules in ${folder} cannot be read: ${reason}`);
  }
  return files;
}

export async function readRuleFiles(rulesDir?: string): Promise<RuleFile[]> {
  const starter = await readFolder('starter', installedFile('rules'));
  return rulesDir ? [...starter, ...(await readFolder('operator', rulesDir))] : starter;
}

/** The worker's own code counts, since the rules for secrets and spam are written in it. */
export async function versionOf(files: RuleFile[]): Promise<string> {
  const require = createRequire(installedFile('package.json'));
  const engine = require('@virustotal/yara-x/package.json') as { version: string };
  const code = await fs.readFile(installedFile(WORKER_FILE), 'utf8');
  const rules = files.map(({ name, source }) => [name, source]);
  return sha256Hex(JSON.stringify([engine.version, code, rules])).slice(0, 16);
}
