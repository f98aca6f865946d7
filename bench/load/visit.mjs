// Requests as a browser makes them, for replies that wrk's script cannot check.
import { randomBytes } from 'node:crypto';
import http from 'node:http';
import { gunzipSync } from 'node:zlib';
import { headingOf, pasteText } from './corpus.mjs';

const VIEWS = 10;
const VIEWS_WITH_QUERY = 2;
const BROWSER = {
  'User-Agent':
    'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36',
  Accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8',
  'Accept-Encoding': 'gzip, deflate, br, zstd',
  'Accept-Language': 'en-US,en;q=0.9',
  'Sec-Fetch-Dest': 'document',
  'Sec-Fetch-Mode': 'navigate',
  'Sec-Fetch-Site': 'none',
};

/** The reply, with its body as it was sent, which `fetch` would inflate. */
export function ask({ port, path, host = '127.0.0.1', status = 200, body }) {
  const headers = { Host: `${host}:${port}`, ...(!body && BROWSER) };
  const options = { host: '127.0.0.1', port, path, method: body ? 'POST' : 'GET', headers };
  return new Promise((resolve, reject) => {
    const request = http.request(options, (response) => {
      const chunks = [];
      if (response.statusCode !== status)
        reject(new Error(`${path} answered ${response.statusCode}, not ${status}.`));
      response.on('data', (chunk) => chunks.push(chunk)).on('error', reject);
      response.on('end', () => resolve(Buffer.concat(chunks)));
    });
    request.on('error', reject).end(body);
  });
}

/** Like every reply here, it must come gzipped. */
function checkPage(page, path, has) {
  if (!gunzipSync(page).includes(has)) throw new Error(`The page at ${path} lacks “${has}”.`);
  return page;
}

export async function viewPage(port, path, { status, has = '</html>' } = {}) {
  return checkPage(await ask({ port, path, status, host: 'localhost' }), path, has);
}

export async function readRaw(port, id, text) {
  const stored = await ask({ port, path: `/raw/${id}` });
  if (!gunzipSync(stored).equals(text)) throw new Error('A paste came back changed.');
  return stored;
}

export const firstLineOf = (number) => `${headingOf(number)}`.trim();

/** What a social network adds to a link, which differs for each visitor. */
export const tracked = (path) => `${path}?fbclid=${randomBytes(24).toString('base64url')}`;

/** A create, and then the views and raw reads that a typical paste gets. */
export async function live(port, number) {
  const [text, has] = [pasteText(number), firstLineOf(number)];
  const { id } = JSON.parse(await ask({ port, path: '/api/v1/pastes', body: text, status: 201 }));
  const [page, raw] = [await viewPage(port, `/${id}`, { has }), await readRaw(port, id, text)];
  // Later replies are compared with the first, which spares the cores that the server needs.
  for (let view = 1; view < VIEWS; view++) {
    const path = view < VIEWS - VIEWS_WITH_QUERY ? `/${id}` : tracked(`/${id}`);
    const again = await ask({ port, path, host: 'localhost' });
    if (!again.equals(page)) checkPage(again, path, has);
    if (!(await ask({ port, path: `/raw/${id}` })).equals(raw))
      throw new Error('A paste came back changed.');
  }
}
