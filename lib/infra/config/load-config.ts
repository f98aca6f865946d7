import fs from 'node:fs';
import { parseEnv } from 'node:util';
import { decodeText } from '@/lib/shared/decode-text';
import { detectCharset } from '@/lib/shared/detect-charset';
import { type Config, type Environment, parseConfig } from './config';

/** Windows editors save these with a byte order mark, and PowerShell as UTF-16. */
export function readEnvFile(file: string): Environment {
  if (!fs.existsSync(file)) return {};
  const bytes = fs.readFileSync(file);
  const text = decodeText(bytes, detectCharset(bytes) ?? 'utf-8');
  return { ...parseEnv(text.replace(/\r\n?/g, '\n')) };
}

/** The one place that reads the environment. A variable outranks the same name in `.env`. */
export function loadConfig(): Config {
  // Libraries that read their own variables should see the file's too.
  for (const [name, value] of Object.entries(readEnvFile('.env'))) process.env[name] ??= value;
  return parseConfig(process.env);
}
