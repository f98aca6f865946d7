// The shipped snippets, translated to JavaScript, in a model of Fastly with its documented limits.
import fs from 'node:fs';
import { expect, test } from 'vitest';

const MB = 1e6;
const PASTE = {
  'Cache-Control': 'public, max-age=300, s-maxage=86400',
  'Surrogate-Key': 'paste-ID',
};
const NO_STORE = { 'Cache-Control': 'no-store' };

function snippet(name) {
  const code = fs
    .readFileSync(`deploy/fastly/${name}.vcl`, 'utf8')
    .replace(/#.*/g, '')
    .replace(/\.http\.([\w-]+)/g, ".http['$1']")
    .replace(
      /([\w.[\]'-]+) (!?)~ "(\(\?i\))?(.*?)"/g,
      (_, value, not, anyCase, pattern) =>
        `${not}RegExp(${JSON.stringify(pattern)}, '${anyCase ? 'i' : ''}').test(${value} ?? '')`,
    )
    .replace(/= (\d+)s;/g, '= $1;')
    .replace(/\bset /g, '')
    .replace(/return \((\w+)\)|(restart)/g, "return '$1$2'");
  const regsub = (text, pattern, by) => text.replace(RegExp(pattern), by);
  return (scope) =>
    new Function('regsub', ...Object.keys(scope), code)(regsub, ...Object.values(scope));
}

const [recv, pass, fetched, deliver] = ['recv', 'pass', 'fetch', 'deliver'].map(snippet);

/** One request with nothing cached, through an edge and its shield. */
function ask(line, reply, http = {}) {
  const [method, path] = line.split(' ');
  const { status = 200, headers = PASTE, bytes = 100, seconds = 0 } = reply;
  const seen = { asked: 0, kept: false };

  function through(visits, req) {
    const isPassed = recv({ req }) === 'pass' || !['GET', 'HEAD'].includes(method);
    const bereq = { first_byte_timeout: 15 };
    if (isPassed) pass({ req, bereq });
    let resp = visits === 0 ? through(1, structuredClone(req)) : { status, http: { ...headers } };
    if (visits > 0) seen.asked++;
    const isTooLarge = !isPassed && resp.status === 200 && bytes > 20 * MB;
    if (isTooLarge || seconds > bereq.first_byte_timeout) resp = { status: 503, http: {} };
    else if (fetched({ req, beresp: resp }) !== 'pass' && !isPassed) seen.kept = true;
    const fastly = { ff: { visits_this_service: visits } };
    return deliver({ req, resp, fastly }) === 'restart' ? through(visits, req) : resp;
  }

  const resp = through(0, { method, url: { path }, http: { ...http } });
  return { status: resp.status, control: resp.http['Cache-Control'], ...seen };
}

test('a paste is kept, and no cache beyond is told to keep it', () => {
  expect(ask('GET /raw/ID', {})).toEqual({
    status: 200,
    control: 'public, max-age=300',
    asked: 1,
    kept: true,
  });
});

test('a paste that has no key to purge it by is not kept', () => {
  expect(ask('GET /raw/ID', { headers: { 'Cache-Control': PASTE['Cache-Control'] } }).kept).toBe(
    false,
  );
});

test.each([
  ['GET /raw/ID', {}, 2],
  ['HEAD /raw/ID', {}, 2],
  ['GET /raw/ID', { Range: 'bytes=1-' }, 1],
  ['GET /ID', { 'User-Agent': 'curl/8.5.0' }, 1],
  ['GET /signed/ID/GRANT', {}, 1],
  ['GET /api/v1/account/export', {}, 1],
])('100 MB arrive for %s %o', (line, http, asked) => {
  expect(ask(line, { bytes: 100 * MB }, http)).toMatchObject({ status: 200, asked, kept: false });
});

test.each([
  ['POST /api/v1/uploads/ID/complete', 1],
  ['GET /api/v1/streams/ID', 1],
  ['PUT /r/ID/build.log', 1],
  ['GET /raw/ID', 2],
])('%s may take minutes to answer', (line, asked) => {
  expect(ask(line, { seconds: 500, headers: NO_STORE })).toMatchObject({ status: 200, asked });
});

test('a write, and a read that the site itself refused, are not repeated', () => {
  expect(ask('POST /', { seconds: 700 })).toMatchObject({ status: 503, asked: 1 });
  expect(ask('GET /raw/ID', { status: 503, headers: NO_STORE })).toMatchObject({
    status: 503,
    asked: 1,
  });
  expect(ask('GET /raw/ID', { seconds: 700 })).toMatchObject({ status: 503, asked: 2 });
});
