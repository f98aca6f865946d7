// What Node itself can do. A GET is sent one buffer from memory ("bare"). A POST is gzipped, hashed,
// written and synced ("durable").
import { createHash, randomBytes } from 'node:crypto';
import fs from 'node:fs/promises';
import http from 'node:http';
import path from 'node:path';
import { promisify } from 'node:util';
import zlib from 'node:zlib';

const [port, folder, ...files] = process.argv.slice(2);
const gzip = promisify(zlib.gzip);
const replies = new Map();
for (const file of files) {
  const body = await fs.readFile(file);
  const headers = {
    'Content-Type': 'text/plain',
    'Content-Encoding': 'gzip',
    'Content-Length': body.length,
  };
  replies.set(`/${path.basename(file)}`, { body, headers });
}

async function store(bytes, response) {
  const id = randomBytes(8).toString('hex');
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  await fs.writeFile(path.join(folder, id), await gzip(bytes, { level: 5 }), { flush: true });
  response
    .writeHead(201, { 'Content-Type': 'application/json' })
    .end(JSON.stringify({ id, sha256 }));
}

http
  .createServer((request, response) => {
    if (request.method === 'GET') {
      const { body, headers } = replies.get(request.url);
      return void response.writeHead(200, headers).end(body);
    }
    const chunks = [];
    request.on('data', (chunk) => chunks.push(chunk));
    request.on('end', () => store(Buffer.concat(chunks), response));
  })
  .listen(port, '127.0.0.1');
