// On node:http, because fetch hides what is under test: Host, encodings and redirects.
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import zlib from 'node:zlib';
import { expect } from 'vitest';
import { checkAgainstDocument } from './openapi';
import { ADMIN_TOKEN } from './server';

export const BROWSER = { 'User-Agent': 'Mozilla/5.0 (X11; Linux x86_64) Firefox/140.0' };
export const CURL = { 'User-Agent': 'curl/8.5.0' };
export const ADMIN = { Authorization: `Bearer ${ADMIN_TOKEN}` };

export const withPassword = (password) => ({
  'X-Paste-Password': Buffer.from(password).toString('latin1'),
});

export async function readReply(response) {
  const wire = await buffer(response);
  const gzipped = response.headers['content-encoding'] === 'gzip' && wire.length > 0;
  const bytes = gzipped ? zlib.gunzipSync(wire) : wire;
  const text = bytes.toString();
  const isJson = /json\b/.test(response.headers['content-type'] ?? '') && text !== '';
  const json = isJson ? JSON.parse(text) : undefined;
  return { status: response.statusCode, headers: response.headers, wire, bytes, text, json };
}

/** `from` is a loopback address to send from. */
export function clientOf(server, { from } = {}) {
  /** Whatever host the address names, it goes to this server's port on loopback. */
  function open(method, address, headers = {}) {
    const { host, pathname, search } = new URL(address, server.siteUrl);
    const request = http.request({
      host: '127.0.0.1',
      port: server.port,
      localAddress: from,
      method,
      path: pathname + search,
      agent: false,
      headers: { Host: host, Connection: 'keep-alive', ...BROWSER, ...headers },
    });
    const reply = new Promise((resolve, reject) => {
      request
        .on('error', reject)
        .on('response', (response) => readReply(response).then(resolve, reject));
    });
    return { request, reply: reply.then((got) => checkAgainstDocument(method, pathname, got)) };
  }

  async function send(method, address, headers, body) {
    const { request, reply } = open(method, address, headers);
    // A string would be written along with the headers, and both encoded as UTF-8.
    request.end(typeof body === 'string' ? Buffer.from(body) : body);
    return reply.finally(() => request.destroy());
  }

  const post = (body, options = {}, headers = {}) => {
    const query = typeof options === 'string' ? options : new URLSearchParams(options);
    return send('POST', `/api/v1/pastes?${query}`, headers, body);
  };

  /** Waits its turn if the built-in runner has the job just now. */
  async function runJob(name) {
    for (;;) {
      const reply = await send('POST', `/api/v1/admin/jobs/${name}`, ADMIN);
      if (reply.status !== 409) return reply;
    }
  }

  /** A call under /api/v1, with `fields` as its JSON body. */
  function api(method, path, headers, fields) {
    const body = JSON.stringify(fields) ?? '';
    const length = { 'Content-Length': Buffer.byteLength(body) };
    return send(method, `/api/v1/${path}`, { ...length, ...headers }, body);
  }

  return {
    open,
    send,
    api,
    post,
    get: (address, headers) => send('GET', address, headers),
    async create(body, options, headers) {
      const reply = await post(body, options, headers);
      expect(reply.status, reply.text).toBe(201);
      return reply.json;
    },
    raw: ({ id }, headers) => send('GET', `${server.contentUrl}/raw/${id}`, headers),
    page: ({ id }, headers) => send('GET', `/${id}`, headers),
    metadata: ({ id }, headers) => send('GET', `/api/v1/pastes/${id}`, headers),
    reveal: ({ id }, headers) => send('POST', `/api/v1/pastes/${id}/reveal`, headers),
    rawLink: ({ id }, headers) => send('POST', `/api/v1/pastes/${id}/raw-link`, headers),
    remove: ({ id, deleteToken }) =>
      send('DELETE', `/api/v1/pastes/${id}`, deleteToken ? { 'X-Delete-Token': deleteToken } : {}),
    runJob,
    /** Behind a CDN, an ending takes hold only once it has been purged. */
    untilPurged: (paste) => server.untilPurged?.(paste),
    /** How many bodies the store holds, whichever kind it is. */
    countBodies: async () => (await runJob('orphans?dryRun=true')).json.bodies,
  };
}

export function expectProblem(reply, status, code) {
  expect({ status: reply.status, code: reply.json?.code }, reply.text).toEqual({ status, code });
  expect(reply.headers['content-type']).toBe('application/problem+json');
  expect(reply.headers['cache-control']).toBe('no-store');
  expect(reply.json).toMatchObject({
    status,
    title: expect.any(String),
    detail: expect.any(String),
  });
}

export function expectSentence(reply, status, pattern) {
  expect(reply.status, reply.text).toBe(status);
  expect(reply.headers['content-type']).toBe('text/plain; charset=utf-8');
  expect(reply.headers['cache-control']).toBe('no-store');
  expect(reply.text).toMatch(pattern);
}

/** The status of a paste by every way of reading it. */
export async function statusEverywhere(client, paste) {
  await client.untilPurged(paste);
  const metadata = client.metadata(paste);
  const replies = {
    raw: client.raw(paste),
    gzip: client.raw(paste, { 'Accept-Encoding': 'gzip' }),
    conditional: client.raw(paste, { 'If-None-Match': '"another"' }),
    page: client.page(paste),
    gzipPage: client.page(paste, { 'Accept-Encoding': 'gzip' }),
    curl: client.page(paste, CURL),
    metadata,
    // An encrypted paste has no embed.
    embed: metadata.then((got) => (got.json?.encrypted ? got : client.get(`/${paste.id}/embed`))),
    reveal: client.reveal(paste),
    rawLink: client.rawLink(paste),
  };
  const statuses = await Promise.all(
    Object.values(replies).map(async (reply) => (await reply).status),
  );
  return [...new Set(statuses)];
}

export const times = (count, make) =>
  Promise.all(Array.from({ length: count }, (_, at) => make(at)));
