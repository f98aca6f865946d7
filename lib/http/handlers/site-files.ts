import { PastewellError } from '@/lib/shared/errors';
import { TEXT } from '../protocol';
import { group, route } from '../route';

const ROBOTS = 'User-agent: *\nDisallow: /api/\n';
const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<rect width="32" height="32" rx="8" fill="#0f766e"/>
<path d="M9 10.5h14M9 16h14M9 21.5h8" stroke="#fff" stroke-width="2.75" stroke-linecap="round"/>
</svg>
`;

const file = (path: string, type: string, text: string) =>
  route({
    method: 'GET',
    path,
    caller: 'unchecked',
    handle: () =>
      new Response(text, {
        headers: { 'Content-Type': type, 'Cache-Control': 'public, max-age=3600' },
      }),
  });

/** Opened by itself, an SVG is a document. This one may draw, but runs and fetches nothing. */
const LOGO_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox";

const logoRoute = route({
  method: 'GET',
  path: '/logo/:version',
  caller: 'unchecked',
  handle({ services, request, params }) {
    const { logo } = services.config;
    if (!logo) throw new PastewellError('not_found', 'This site has no logo of its own.');
    // A cached page, or one from an instance with another logo, asks for another version.
    const isCurrent = params.version === logo.version;
    return new Response(request.method === 'HEAD' ? null : logo.bytes, {
      headers: {
        'Content-Type': logo.type,
        'Content-Length': String(logo.bytes.length),
        'Cache-Control': isCurrent ? 'public, max-age=31536000, immutable' : 'no-store',
        'Content-Security-Policy': LOGO_POLICY,
        'X-Content-Type-Options': 'nosniff',
      },
    });
  },
});

export const siteFileRoutes = group(
  { label: 'asset', protocol: TEXT, limit: 'none' },
  file('/robots.txt', 'text/plain; charset=utf-8', ROBOTS),
  file('/icon.svg', 'image/svg+xml', ICON),
  logoRoute,
);
