import { expect, test } from 'vitest';
import { requestLine } from './mount';
import { routeLabel } from './route-label';

test.each([
  ['GET /Abcdefg1.py?plain', 'page'],
  ['HEAD /Abcdefg1', 'page'],
  ['GET /Abcdefg1/embed?lines=1', 'page'],
  ['GET /Abcdefg1 curl/8.5.0', 'raw'],
  ['GET /raw/Abcdefg1', 'raw'],
  ['GET /signed/Abcdefg1/grant', 'raw'],
  ['GET /documents/Abcdefg1', 'raw'],
  ['POST /api/v1/pastes/Abcdefg1/reveal', 'reveal'],
  ['GET /api/v1/pastes/Abcdefg1', 'metadata'],
  ['DELETE /api/v1/pastes/Abcdefg1', 'delete'],
  ['POST /api/v1/pastes?title=/api/v1/admin/', 'create'],
  ['POST /?expires=1h', 'create'],
  ['PUT /metrics', 'create'],
  ['POST /documents', 'create'],
  ['POST /api/api_post.php', 'create'],
  ['PUT /api/v1/uploads/Abcdefg1/bytes', 'upload'],
  ['POST /api/auth/callback/credentials', 'account'],
  ['GET /api/v1/admin/users/ada', 'admin'],
  ['GET /api/v1/pastes', 'api'],
  ['POST /api/inngest', 'queue'],
  ['GET /metrics', 'monitor'],
  ['GET /_next/static/a.js', 'asset'],
  ['GET /', 'site'],
  ['GET /wp-admin/%00/..', 'site'],
  ['PROPFIND /anything', 'other'],
  ['OPTIONS *', 'other'],
])('%s is counted as %s', (request, label) => {
  const [method, url, userAgent] = request.split(' ');
  expect(routeLabel(requestLine({ method, url, headers: { 'user-agent': userAgent } }))).toBe(
    label,
  );
});
