import { expect, test } from 'vitest';
import { group, route } from './route';
import { createRouter } from './router';

const declare = (method, path, more) =>
  route({ method, path, caller: 'unchecked', label: `${method} ${path}`, ...more });

const find = createRouter([
  ...group(
    { label: 'another method' },
    declare(['GET', 'POST'], '/api/:rest{.+}'),
    declare('GET', '/api/pastes/:id'),
    declare('POST', '/api/pastes/json'),
    declare('GET', '/metrics'),
    declare('PUT', '/:name', { when: () => true }),
  ),
  ...group({ label: 'another method', mounts: 'front' }, declare('POST', '/r/:id')),
]);

test.each([
  ['GET /api/pastes/a', 'GET /api/pastes/:id'],
  ['HEAD /api/pastes/a/', 'GET /api/pastes/:id'],
  ['POST /api/pastes/json', 'POST /api/pastes/json'],
  ['GET /api/pastes/json', 'another method'],
  ['POST /api/pastes/a', 'another method'],
  ['GET /api/pastes/a%20b', 'GET,POST /api/:rest{.+}'],
  ['GET /api/pastes//a', undefined],
  ['PUT /metrics', 'PUT /:name'],
  ['DELETE /anything', undefined],
  ['GET /r/a', undefined],
  ['DELETE /r/a', 'another method'],
])('%s goes to %s', (request, label) => {
  const [method, path] = request.split(' ');
  expect(find({ method, path })?.route.label).toBe(label);
});
