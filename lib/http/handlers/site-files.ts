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

export const siteFileRoutes = group(
  { label: 'asset', protocol: TEXT, limit: 'none' },
  file('/robots.txt', 'text/plain; charset=utf-8', ROBOTS),
  file('/icon.svg', 'image/svg+xml', ICON),
);
