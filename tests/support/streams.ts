// Live pastes over HTTP.
import http from 'node:http';
import { answer } from './accounts';

export function streamsOf(server, client) {
  const post = ({ id, deleteToken }, rest, body = '') =>
    client.send('POST', `/api/v1/streams/${id}${rest}`, { 'X-Delete-Token': deleteToken }, body);
  const tryStarting = (options = {}, headers = {}, body = '') =>
    client.send('POST', `/api/v1/streams?${new URLSearchParams(options)}`, headers, body);

  return {
    tryStarting,
    start: (...given) => answer(tryStarting(...given), 201),
    append: (stream, offset, body) => post(stream, `?offset=${offset}`, body),
    end: (stream) => post(stream, '/end'),

    /** Resolves at the headers. `ended` tells a reply that was `whole` from one that was `cut`. */
    follow: ({ id }, offset = 0, headers = {}) =>
      new Promise((resolve, reject) => {
        const request = http.get({
          host: '127.0.0.1',
          port: server.port,
          path: `/api/v1/streams/${id}?offset=${offset}`,
          agent: false,
          headers: { Host: new URL(server.siteUrl).host, ...headers },
        });
        request.on('error', reject).on('response', (response) => {
          const chunks = [];
          response.on('data', (chunk) => chunks.push(chunk)).on('error', () => {});
          resolve({
            response,
            text: () => String(Buffer.concat(chunks)),
            bytes: () => Buffer.concat(chunks),
            ended: new Promise((done) =>
              response.on('close', () => done(response.complete ? 'whole' : 'cut')),
            ),
          });
        });
      }),
  };
}
