import http, { type IncomingMessage, type RequestListener } from 'node:http';
import type { Socket } from 'node:net';
import { duplexPair } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { Form } from '@/lib/infra/cache/hot-cache';
import type { Config } from '@/lib/infra/config/config';
import { SECOND } from '@/lib/shared/duration';
import { withTextFirst } from './text-first';

const RENDER_TIMEOUT_MS = 30 * SECOND;

/** These belong to one reply or one moment, and are set again each time the page is sent. */
const NOT_KEPT =
  /^(?:cache-control|surrogate-key|xkey|cache-tag|x-robots-tag|date|connection|keep-alive|content-length|transfer-encoding|set-cookie)$/;

function keptHeaders({ headers }: IncomingMessage): Record<string, string> {
  const kept = Object.entries(headers).filter(([name]) => !NOT_KEPT.test(name));
  return Object.fromEntries(kept.map(([name, value]) => [name, String(value)]));
}

/**
 * Asks Next for a page over an in-memory connection, as a visitor with no headers of their own, so
 * that nothing of any real visitor can end up in what everyone is sent.
 */
export function createRenderer(config: Config, next: RequestListener) {
  const server = http.createServer(next);
  const headers = { host: new URL(config.siteUrl).host, accept: 'text/html' };

  return async function render(path: string): Promise<Form> {
    const [ours, theirs] = duplexPair();
    server.emit('connection', theirs);
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const signal = AbortSignal.timeout(RENDER_TIMEOUT_MS);
        const createConnection = () => ours as Socket;
        http.get({ path, headers, signal, createConnection }, resolve).on('error', reject);
      });
      const html = await text(response);
      if (response.statusCode !== 200) throw new Error('The page is not one to keep.');
      return { bytes: Buffer.from(withTextFirst(html)), headers: keptHeaders(response) };
    } finally {
      ours.destroy();
      theirs.destroy();
    }
  };
}
