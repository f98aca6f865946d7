import http, { type IncomingMessage, type RequestListener } from 'node:http';
import type { Socket } from 'node:net';
import { duplexPair } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { Form } from '@/lib/infra/cache/hot-cache';
import type { Config } from '@/lib/infra/config/config';
import { SECOND } from '@/lib/shared/duration';
import { readStyleSheet, type StyleSheet, withTextFirst } from './text-first';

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
  /** By address. A build has only a few sheets. */
  const sheets = new Map<string, StyleSheet>();

  async function get(path: string) {
    const [ours, theirs] = duplexPair();
    server.emit('connection', theirs);
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const signal = AbortSignal.timeout(RENDER_TIMEOUT_MS);
        const createConnection = () => ours as Socket;
        http.get({ path, headers, signal, createConnection }, resolve).on('error', reject);
      });
      const body = await text(response);
      if (response.statusCode !== 200) throw new Error('The page is not one to keep.');
      return { body, response };
    } finally {
      ours.destroy();
      theirs.destroy();
    }
  }

  async function sheetAt(address: string): Promise<StyleSheet> {
    const sheet = sheets.get(address) ?? readStyleSheet(address, (await get(address)).body);
    sheets.set(address, sheet);
    return sheet;
  }

  return async function render(path: string): Promise<Form> {
    const { body, response } = await get(path);
    const html = await withTextFirst(body, sheetAt);
    return { bytes: Buffer.from(html), headers: keptHeaders(response) };
  };
}
