// What Node itself can do. A GET is sent one buffer from memory ("bare"). A POST is gzipped, hashed,
// written and synced ("durable"), and then kept in memory for the rest of its life.
import { createHash, randomBytes } from 'node:crypto';
import fs from 'node:fs/promises';
import http from 'node:http';
import path from 'node:path';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { LRUCache } from 'lru-cache';

const [port, folder, ...files] = process.argv.slice(2);
const ID = /[0-9a-f]{16}/;
const gzip = promisify(zlib.gzip);
const pasted = new LRUCache({ max: 1000 });
const fixed = new Map();
for (const file of files) fixed.set(`/${path.basename(file)}`, replyOf(await fs.readFile(file)));

function replyOf(body) {
  const headers = {
    'Content-Type': 'text/plain',
    'Content-Encoding': 'gzip',
    'Content-Length': body.length,
  };
  return { body, headers };
}

async function store(bytes, response) {
  const id = randomBytes(8).toString('hex');
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  const stored = await gzip(bytes, { level: 5 });
  await fs.writeFile(path.join(folder, id), stored, { flush: true });
  pasted.set(id, replyOf(stored));
  response
    .writeHead(201, { 'Content-Type': 'application/json' })
    .end(JSON.stringify({ id, sha256 }));
}

http
  .createServer((request, response) => {
    if (request.method === 'GET') {
      const { body, headers } = fixed.get(request.url) ?? pasted.get(ID.exec(request.url)[0]);
      return void response.writeHead(200, headers).end(body);
    }
    const chunks = [];
    request.on('data', (chunk) => chunks.push(chunk));
    request.on('end', () => store(Buffer.concat(chunks), response));
  })
  .listen(port, '127.0.0.1');
