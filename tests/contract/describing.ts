import Ajv from 'ajv/dist/2020';
import addFormats from 'ajv-formats';
import { describe, expect, test } from 'vitest';
import { ROUTES } from '@/lib/http/table';
import { checkAgainstDocument } from '../support/openapi';

const ELSEWHERE = { Origin: 'https://else.test' };

export function describing({ server, client }) {
  const document = async () => (await client.get('/api/v1/openapi.json')).json;
  const operationsIn = ({ paths }) =>
    Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, rest]) => ({
        ...rest,
        call: `${method.toUpperCase()} ${path}`,
      })),
    );

  describe('the OpenAPI document', () => {
    test('has each method of each route under /api/v1, the raw reads, and nothing else', async () => {
      const paths = ROUTES.map(({ path }) => path).filter((path) => path.startsWith('/api/v1/'));
      const offered = ['GET /raw/{id}', 'GET /raw/{id}/{name}'];
      for (const route of new Set(paths)) {
        const { headers } = await client.send('OPTIONS', route.replace(/:\w+/g, 'any'));
        const methods = headers.allow.split(', ').filter((method) => method !== 'HEAD');
        offered.push(...methods.map((method) => `${method} ${route.replace(/:(\w+)/g, '{$1}')}`));
      }
      const described = operationsIn(await document()).map(({ call }) => call);
      expect(described.sort(), 'Declare it with operation()').toEqual(offered.sort());
    });

    test('names this site, and says what the validators take', async () => {
      const { openapi, servers, paths } = await document();
      expect([openapi, servers]).toEqual(['3.1.0', [{ url: server.siteUrl }]]);
      const { parameters } = paths['/api/v1/pastes'].post;
      expect(
        Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
      ).toMatchObject({
        visibility: { enum: ['public', 'unlisted', 'members', 'private'] },
        maxViews: { type: 'integer', minimum: 1, maximum: 1000 },
        burn: { type: 'boolean' },
        title: { type: 'string', maxLength: 200 },
        'Idempotency-Key': { type: 'string' },
      });
    });

    test('tells a generator what to send as JSON, what as bytes, and where to read', async () => {
      const { paths } = await document();
      const bodyOf = (path) => paths[path].post.requestBody;
      expect(bodyOf('/api/v1/pastes').content).toEqual({
        'application/octet-stream': { schema: { type: 'string', format: 'binary' } },
      });
      const { required, content } = bodyOf('/api/v1/pastes/json');
      const { schema } = content['application/json'];
      expect([required, schema.type, schema.required]).toEqual([true, 'object', undefined]);
      // openapi-typescript makes a member that has a default a required one.
      expect(JSON.stringify(schema)).not.toContain('"default":');
      expect(paths['/raw/{id}'].get.servers).toEqual([{ url: server.contentUrl }]);
    });

    test('has distinct operation ids, and examples that it and the server both accept', async () => {
      const operations = operationsIn(await document());
      expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(
        operations.length,
      );

      const ajv = addFormats(new Ajv({ allowUnionTypes: true }));
      for (const { call, requestBody } of operations) {
        const { schema, example } = requestBody?.content['application/json'] ?? {};
        if (schema)
          expect(ajv.validate(schema, example), `${call}: ${ajv.errorsText()}`).toBe(true);
      }
      for (const { id, body, example } of ROUTES) {
        if (typeof body !== 'object') continue;
        expect((body.describedBy ?? body).safeParse(example).error, id).toBeUndefined();
      }
    });

    test('names the headers that a reply has', async () => {
      const { paths } = await document();
      const named = (operation, status) => Object.keys(operation.responses[status].headers);
      const options = { title: 'a.py', fileName: 'a.py', maxViews: 2 };
      const [limited, plain] = [await client.post('text', options), await client.post('text')];
      for (const [names, { headers }] of [
        [named(paths['/api/v1/pastes'].post, 201), plain],
        [named(paths['/api/v1/pastes/{id}/reveal'].post, 200), await client.reveal(limited.json)],
        [named(paths['/raw/{id}'].get, 200), await client.raw({ id: `${plain.json.id}?lines=1` })],
      ]) {
        const sent = Object.keys(headers).filter((name) => /^(x-paste|etag|location)/.test(name));
        expect(names.map((name) => name.toLowerCase()).sort()).toEqual(sent.sort());
      }
    });

    test('explains every error code, and links only to the site’s own reference', async () => {
      const written = await document();
      for (const code of written.components.schemas.Problem.properties.code.enum)
        expect(written.info.description).toContain(`\`${code}\`: `);
      const targets = JSON.stringify(written).match(/(?<=\]\()[^()\s]*(?=#[\w-]+\))/g);
      expect(new Set(targets)).toEqual(new Set([`${server.siteUrl}/docs`]));
    });

    test('is gzipped for a client that takes that', async () => {
      const reply = await client.get('/api/v1/openapi.json', { 'Accept-Encoding': 'gzip' });
      expect([reply.headers['content-encoding'], reply.json.openapi]).toEqual(['gzip', '3.1.0']);
    });

    test('is what replies are held to', async () => {
      const reply = await client.post('text');
      const check = (changes) => () =>
        checkAgainstDocument('POST', '/api/v1/pastes', { ...reply, ...changes });
      expect(check({})).not.toThrow();
      expect(check({ json: { ...reply.json, extra: 1 } })).toThrow('additionalProperties');
      expect(check({ json: { ...reply.json, expiresAt: 'soon' } })).toThrow('date-time');
      expect(check({ status: 200 })).toThrow('no such call or status');
      expect(check({ status: 400 })).toThrow('type application/json');
    });
  });

  describe('another origin', () => {
    test('may send the API’s headers, and read replies and refusals, but never with cookies', async () => {
      const preflight = await client.send('OPTIONS', '/api/v1/pastes/any', {
        ...ELSEWHERE,
        'Access-Control-Request-Method': 'DELETE',
      });
      expect(preflight.headers['access-control-allow-methods']).toContain('DELETE');
      expect(preflight.headers['access-control-allow-headers']).toMatch(
        /Authorization.*X-Delete-Token/,
      );

      for (const { headers } of [
        preflight,
        await client.post('text', {}, ELSEWHERE),
        await client.get('/api/v1/account', ELSEWHERE),
        await client.send('POST', '/documents', ELSEWHERE, 'text'),
      ]) {
        expect(headers).toMatchObject({
          'access-control-allow-origin': '*',
          'cache-control': 'no-store',
        });
        expect(headers['access-control-allow-credentials']).toBeUndefined();
      }
      const session = await client.get('/api/auth/session', ELSEWHERE);
      expect(session.headers['access-control-allow-origin']).toBeUndefined();
    });
  });
}
