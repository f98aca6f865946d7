// Runs matrix.txt, which says how to add a row.
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { root } from '../support/data-dir';
import { CALLERS, FIXTURES, newCast, PRIVATE_WORDS } from './matrix-cast';

const NAMES = Object.keys(CALLERS);

function parseRow(line) {
  const [, method, ends, address, cells, body] =
    /^([A-Z]+)(!?) +(\S+)((?: +\d{3}\*?)+)(?: +(.+))?$/.exec(line.trim()) ?? [];
  const statuses = cells?.trim().split(/ +/) ?? [];
  if (statuses.length !== 1 && statuses.length !== NAMES.length) {
    throw new Error(`matrix.txt: expected 1 or ${NAMES.length} statuses in: ${line}`);
  }
  const expected = Object.fromEntries(NAMES.map((name, at) => [name, statuses[at] ?? statuses[0]]));
  return { method, address, body, expected, needsNewCast: ends === '!' };
}

const ROWS = fs
  .readFileSync(path.join(import.meta.dirname, 'matrix.txt'), 'utf8')
  .split('\n')
  .filter((line) => !/^\s*(?:#|$)/.test(line))
  .map(parseRow);

/** Every page and route file, the most specific first, as Next would try them. */
function appRoutes() {
  const fixedParts = ({ name }) => name.split(/\/[^[]/).length - (name.includes('...') ? 0.5 : 0);
  return fs
    .readdirSync(path.join(root, 'app'), { recursive: true, encoding: 'utf8' })
    .map((file) => `/${file.replaceAll(path.sep, '/')}`)
    .filter((file) => /\/(?:route\.ts|page\.tsx)$/.test(file))
    .map((file) => {
      const name = path.posix.dirname(file).replace(/\/\([^/]+\)/g, '') || '/';
      const pattern = name
        .replace(/\/\[\[[^/]+/, '(?:/.*)?')
        .replace(/\[\.\.\.[^/]+/, '.+')
        .replace(/\[\w+\]/g, '[^/]+');
      return { file, name, pattern: new RegExp(`^${pattern}$`) };
    })
    .sort((a, b) => fixedParts(b) - fixedParts(a));
}

export function matrix({ server, client }) {
  /** A route made by `route()` names its methods. Any other takes all that its file exports. */
  async function methodsOf({ file, name }) {
    if (file.endsWith('page.tsx')) return ['GET'];
    const { headers } = await client.send('OPTIONS', name.replace(/\[[^/]+/g, 'any'));
    const named = headers.allow ?? fs.readFileSync(path.join(root, 'app', file), 'utf8');
    return [...new Set(named.match(/\b(?:GET|POST|PUT|PATCH|DELETE)\b/g))];
  }

  async function fill(template, cast, caller) {
    let text = template;
    for (const [placeholder, name] of template?.matchAll(/\$(\w+)/g) ?? []) {
      text = text.replace(placeholder, await FIXTURES[name](cast, caller));
    }
    return text;
  }

  async function outcome(row, caller, cast) {
    const address = await fill(row.address, cast, caller);
    const body = await fill(row.body, cast, caller);
    const type = body?.startsWith('{') ? 'json' : 'x-www-form-urlencoded';
    const headers = {
      Origin: server.siteUrl,
      ...(body && { 'Content-Type': `application/${type}`, 'Content-Length': body.length }),
      ...(await cast.headersOf(caller)),
    };
    // next-auth answers 400 to any HEAD.
    const takesHead = row.method === 'GET' && !address.startsWith('/api/auth/');
    const head = takesHead && (await client.send('HEAD', address, headers)).status;
    const reply = await client.send(row.method, address, headers, body);
    const shown = (reply.text + JSON.stringify(reply.headers)).includes(PRIVATE_WORDS);
    const odd = head && head !== reply.status ? `, but ${head} to HEAD` : '';
    return `${reply.status}${shown ? '*' : ''}${odd}`;
  }

  describe('the matrix', () => {
    const cast = newCast({ server, client });
    beforeAll(() => FIXTURES.private(cast));

    test('has a row for each method of each route, and for nothing else', async () => {
      const routes = appRoutes();
      const offered = [];
      for (const route of routes) {
        offered.push(...(await methodsOf(route)).map((method) => `${method} ${route.name}`));
      }
      const listed = ROWS.map(({ method, address }) => {
        const pathname = address.replace(/^\$content|\?.*/g, '');
        return `${method} ${routes.find(({ pattern }) => pattern.test(pathname))?.name ?? address}`;
      });
      expect([...new Set(listed)].sort(), 'Change tests/contract/matrix.txt').toEqual(
        offered.sort(),
      );
    });

    test.each(ROWS.map((row) => [`${row.method} ${row.address}`, row]))('%s', async (_, row) => {
      const outcomes = {};
      for (const caller of NAMES) {
        const players = row.needsNewCast ? newCast({ server, client }) : cast;
        outcomes[caller] = await outcome(row, caller, players);
      }
      expect(outcomes).toEqual(row.expected);
    });
  });
}
