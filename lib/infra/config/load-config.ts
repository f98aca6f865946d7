import fs from 'node:fs';
import { parseEnv } from 'node:util';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { detectCharset } from '@/lib/shared/charsets/detect-charset';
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
  // The SDK is pinned to a version that runs on Node 20, so its advice would only alarm an operator.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  return parseConfig(process.env);
}
