import { once } from 'node:events';
import http from 'node:http';

/** An HTTP server on a free port, whose handler can be given once its address is known. */
export async function listenOnLoopback() {
  const server = http.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    handle: (listener) => server.on('request', listener),
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}
