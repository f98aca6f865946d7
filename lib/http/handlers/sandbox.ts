import { createHash } from 'node:crypto';
import { SANDBOX_PATH } from '@/lib/shared/pages/sandbox-path';
import { TEXT } from '../protocol';
import { UNCACHED } from '../responses';
import { group, route } from '../route';

/** Starts the worker that the framing page sends, and hands it a port to that page. */
const SCRIPT = `onmessage = ({ source, data, ports }) => {
  if (source !== parent) return;
  onmessage = null;
  new Worker(URL.createObjectURL(data)).postMessage(null, [...ports]);
};`;

const PAGE = `<!doctype html><html lang="en"><title>Sandbox</title><script>${SCRIPT}</script></html>`;

/** The worker inherits this, and with it an origin that is no site's. */
const POLICY = [
  "default-src 'none'",
  `script-src 'sha256-${createHash('sha256').update(SCRIPT).digest('base64')}'`,
  'worker-src blob:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
  'sandbox allow-scripts',
].join('; ');

/** The hidden frame in which the viewer draws diagrams. It is the same for everyone, and holds no paste. */
export const sandboxRoutes = group(
  { label: 'asset', protocol: TEXT, limit: 'none' },
  route({
    method: 'GET',
    path: SANDBOX_PATH,
    caller: 'unchecked',
    handle: () =>
      new Response(PAGE, {
        headers: {
          ...UNCACHED,
          'Content-Type': 'text/html; charset=utf-8',
          'Content-Security-Policy': POLICY,
        },
      }),
  }),
);
