import { once } from 'node:events';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';

/** An HTTP server on loopback that notes each request. `answer` may be replaced at any time. */
export async function localServer(answer) {
  const local = { answer, requests: [] };
  const server = http.createServer(async (request, response) => {
    const { method, url, headers } = request;
    const seen = { method, url, headers, body: await buffer(request).catch(() => null) };
    local.requests.push(seen);
    const reply = await local.answer(seen);
    if (!reply) return response.destroy();
    const { status = 200, headers: sent = {}, json, body = JSON.stringify(json) } = reply;
    response.writeHead(status, sent).end(body);
  });
  // Closing an idle connection could reset the very request that reuses it.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(local, {
    url: `http://127.0.0.1:${server.address().port}`,
    stop: () => server.close().closeAllConnections(),
  });
}

/** An answer that a real server on that port gives. */
export const passingTo = (port) => (seen) =>
  new Promise((resolve) => {
    const { method, url: path, headers, body } = seen;
    http
      .request({ host: '127.0.0.1', port, method, path, headers }, async (reply) =>
        resolve({ status: reply.statusCode, headers: reply.headers, body: await buffer(reply) }),
      )
      .on('error', () => resolve(null))
      .end(body);
  });
