// Line ranges and MCP reads of a 100 MB upload. Build first: npm run build.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hardware, round, timed } from './figures.mjs';
import { startServer } from './start-server.mjs';

const BYTES = 100_000_000;
const LINE = `2026-01-02 03:04:05 INFO ${'a'.repeat(74)}\n`;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-bench-'));
const server = await startServer(folder);
const headers = {
  Accept: 'application/json, text/event-stream',
  'Content-Type': 'application/json',
};

async function ask(address, init) {
  const reply = await fetch(new URL(address, server.siteUrl), init);
  const text = await reply.text();
  if (!reply.ok || text.includes('"isError"')) throw new Error(`${address}: ${text}`);
  return text;
}

const post = async (address, body) =>
  JSON.parse(await ask(`/api/${address}`, { method: 'POST', headers, body: JSON.stringify(body) }));

async function uploadLog() {
  const login = { username: 'bench', password: 'only for the benchmark' };
  await post('v1/accounts', login);
  headers.Authorization = `Bearer ${(await post('v1/tokens', { ...login, name: 'a' })).token}`;
  const { id, uploadUrl } = await post('v1/uploads', { size: BYTES });
  await ask(uploadUrl, { method: 'PUT', body: Buffer.alloc(BYTES, LINE) });
  return post(`v1/uploads/${id}/complete`);
}

/** How long it takes, and the longest that another request waits meanwhile. */
async function measure(work) {
  let [isDone, longest] = [false, 0];
  const took = timed(work).finally(() => (isDone = true));
  for (; !isDone; await sleep(5)) longest = Math.max(longest, await timed(() => ask('/healthz')));
  return { ms: round(await took), 'Longest wait of another request': round(longest) };
}

try {
  const { id, rawUrl } = await uploadLog();
  const read = (input) => () => {
    const params = { name: 'read_paste', arguments: { link: id, ...input } };
    return post('mcp', { jsonrpc: '2.0', id: 1, method: 'tools/call', params });
  };
  const cases = {
    'The first range, which counts the lines': () => ask(`${rawUrl}?lines=999901-1000000`),
    'A later range': () => ask(`${rawUrl}?lines=500001-500100`),
    'The first MCP call, which loads the SDK': read({ lines: '1-10' }),
    'A piece near the end': read({ lines: '999001-1000000' }),
    'A search with no match': read({ grep: 'error|fail' }),
    'A search with many near matches': read({ grep: `${'a'.repeat(70)}b|${'a'.repeat(70)}c` }),
  };
  const table = {};
  for (const [name, work] of Object.entries(cases)) table[name] = await measure(work);
  console.log(hardware());
  console.table(table);
} finally {
  await server.stop();
  fs.rmSync(folder, { recursive: true });
}
