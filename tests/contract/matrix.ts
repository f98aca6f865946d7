// Runs matrix.txt, which says how to add a row.
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { findRoute, ROUTES } from '@/lib/http/table';
import { parseEmbedPath } from '@/lib/shared/pages/embed';
import { parseComparePath, parsePastePath } from '@/lib/shared/paste/paste-id';
import { clientOf, CURL } from '../support/client';
import { root } from '../support/data-dir';
import { CALLERS, FIXTURES, MEMBERS_WORDS, newCast, PRIVATE_WORDS } from './matrix-cast';

const NAMES = Object.keys(CALLERS);

const WITHOUT_ACCOUNT = ['anonymous', 'createOnly', 'revoked', 'banned', 'operator'];

function parseCells(cells = '', line) {
  const statuses = cells.trim().split(/ +/);
  if (!cells || (statuses.length !== 1 && statuses.length !== NAMES.length)) {
    throw new Error(`matrix.txt: expected 1 or ${NAMES.length} statuses in: ${line}`);
  }
  return Object.fromEntries(NAMES.map((name, at) => [name, statuses[at] ?? statuses[0]]));
}

function parseRow(text) {
  const [line, closedCells] = text.split(/\n +closed/);
  const [, method, mark, address, cells, body] =
    /^([A-Z]+)([!+]?) +(\S+)((?: +\d{3}[*~]?)+)(?: +(.+))?$/.exec(line.trim()) ?? [];
  const [open, closed] = [parseCells(cells, line), parseCells(closedCells ?? cells, line)];
  return { method, address, body, open, closed, needsNewCast: mark === '!', byCurl: mark === '+' };
}

const ROWS = fs
  .readFileSync(path.join(import.meta.dirname, 'matrix.txt'), 'utf8')
  .split(/\n(?! +closed)/)
  .filter((line) => !/^\s*(?:#|$)/.test(line))
  .map(parseRow);

const APP_FILES = fs
  .readdirSync(path.join(root, 'app'), { recursive: true, encoding: 'utf8' })
  .map((file) => `/${file.replaceAll(path.sep, '/')}`);

/** Every page, the most specific first, as Next would try them. */
function appPages() {
  const fixedParts = ({ name }) => name.split(/\/[^[]/).length - (name.includes('...') ? 0.5 : 0);
  return APP_FILES.filter((file) => file.endsWith('/page.tsx'))
    .map((file) => {
      const name = path.posix.dirname(file).replace(/\/\([^/]+\)/g, '') || '/';
      const pattern = name
        .replace(/\/\[\[[^/]+/, '(?:/.*)?')
        .replace(/\[\.\.\.[^/]+/, '.+')
        .replace(/\[\w+\]/g, '[^/]+');
      return { name, pattern: new RegExp(`^${pattern}$`) };
    })
    .sort((a, b) => fixedParts(b) - fixedParts(a));
}

/** Sends every row as every caller. */
function runRows(site) {
  const { server, client, isClosed } = site;
  async function fill(template, cast, caller) {
    let text = template;
    for (const [placeholder, name] of template?.matchAll(/\$(\w+)/g) ?? []) {
      text = text.replace(placeholder, await FIXTURES[name](cast, caller));
    }
    return text;
  }

  async function outcome(row, caller, cast, sharedAddress) {
    const address = sharedAddress ?? (await fill(row.address, cast, caller));
    const body = await fill(row.body, cast, caller);
    const type = body?.startsWith('{') ? 'json' : 'x-www-form-urlencoded';
    const headers = {
      Origin: server.siteUrl,
      ...(row.byCurl && CURL),
      ...(address === '/api/mcp' && { Accept: 'application/json, text/event-stream' }),
      ...(body && { 'Content-Type': `application/${type}`, 'Content-Length': body.length }),
      ...(await cast.headersOf(caller)),
    };
    // next-auth answers 400 to any HEAD.
    const takesHead = row.method === 'GET' && !address.startsWith('/api/auth/');
    const head = takesHead && (await client.send('HEAD', address, headers)).status;
    const reply = await client.send(row.method, address, headers, body);
    const sent = reply.text + JSON.stringify(reply.headers);
    const shown = sent.includes(PRIVATE_WORDS) ? '*' : sent.includes(MEMBERS_WORDS) ? '~' : '';
    if (shown) expect(reply.headers['cache-control'], address).toMatch(/no-store/);
    const odd = head && head !== reply.status ? `, but ${head} to HEAD` : '';
    return `${reply.status}${shown}${odd}`;
  }

  const cast = newCast(site);
  beforeAll(() => FIXTURES.private(cast));
  test.each(ROWS.map((row) => [`${row.method} ${row.address}`, row]))('%s', async (_, row) => {
    const outcomes = {};
    // A GET changes nothing, so its callers can all ask for the same paste.
    const isShared = row.method === 'GET' && !row.address.includes('$signed');
    const address = isShared ? await fill(row.address, cast) : null;
    for (const caller of NAMES)
      outcomes[caller] = await outcome(
        row,
        caller,
        row.needsNewCast ? newCast(site) : cast,
        address,
      );
    expect(outcomes).toEqual(isClosed ? row.closed : row.open);
  });
}

function checkTable() {
  test('has a row for each page and each method of each route, and for nothing else', () => {
    const pages = appPages();
    const offered = [
      ...ROUTES.map(({ method, path }) => `${method} ${path}`),
      ...pages.map(({ name }) => `GET page ${name}`),
    ];
    const listed = ROWS.map(({ method, address, byCurl }) => {
      const path = address
        .replace(/^\$content|\?.*/g, '')
        .replace(/(?<=^\/share\/)\$\w+/, 'AnyPaste')
        .replaceAll('$', '');
      const match = findRoute({ method, path, userAgent: byCurl ? 'curl/8' : null });
      const isViewer =
        parsePastePath(path) ??
        parseEmbedPath(path) ??
        parseComparePath(address.replace(/\$\w+/g, 'AnyPaste'));
      const page = pages.find(({ pattern }) => pattern.test(isViewer ? '/viewer' : path));
      return `${method} ${match?.route.path ?? `page ${page?.name ?? address}`}`;
    });
    expect([...new Set(listed)].sort(), 'Change tests/contract/matrix.txt').toEqual(offered.sort());
  });

  test('misses no route file, since each only calls the table', () => {
    for (const file of APP_FILES.filter((name) => /\/route\.\w+$/.test(name))) {
      const source = fs.readFileSync(path.join(root, 'app', file), 'utf8');
      expect(source.match(/from '.*'/g), file).toEqual(["from '@/lib/http/next-mount'"]);
    }
  });

  test("gives a members' paste to nobody without an account", () => {
    const cells = ROWS.flatMap(({ address, open, closed }) => [
      ...WITHOUT_ACCOUNT.map((caller) => open[caller]),
      // The operator moderates a closed site's public pastes, as they do an open site's.
      ...WITHOUT_ACCOUNT.filter(
        (caller) => caller !== 'operator' || address !== '/api/v1/admin/overview',
      ).map((caller) => closed[caller]),
    ]);
    expect(cells.filter((cell) => cell.endsWith('~'))).toEqual([]);
  });
}

/** `start` starts a server with the given settings. */
export function matrix(start) {
  describe('the matrix', checkTable);
  describe.each([
    ['an open site', false],
    ['a site with ANONYMOUS_READS=false', true],
  ])('the matrix, on %s', (_, isClosed) => {
    const server = {};
    beforeAll(async () => {
      Object.assign(server, await start({ ANONYMOUS_READS: `${!isClosed}` }));
    });
    afterAll(() => server.stop());
    runRows({ server, client: clientOf(server), isClosed });
  });
}
