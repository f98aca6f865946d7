// What a page's head holds to show the site's logo. A style rule paints it over the top bar's mark,
// so no component needs to know of it, and its box has its size before the image arrives.
import type { Logo } from '@/lib/infra/config/logo';

/** In CSS pixels. The height is that of the mark. */
const [HEIGHT, MAX_WIDTH, MAX_CROWDED_WIDTH] = [24, 120, 72];
/** What the other controls of the fullest bar take of a phone's width. */
const CONTROLS_WIDTH = 300;

/** Such a logo spells a name, and could not be made out in a tab. */
const isWide = (logo: Logo) => logo.aspect > 1.5;
const pathOf = (logo: Logo) => `/logo/${logo.version}`;

export function iconPath(logo: Logo | null): string {
  return logo && !isWide(logo) ? pathOf(logo) : '/icon.svg';
}

export function logoStyle(logo: Logo): string {
  const width = Math.min(Math.ceil(HEIGHT * logo.aspect), MAX_WIDTH);
  const room = `clamp(${HEIGHT}px,100vw - ${CONTROLS_WIDTH}px,${MAX_CROWDED_WIDTH}px)`;
  const ground = logo.needsLightGround ? 'light-dark(#0000,#fff)' : '#0000';
  const forAny = [
    `.site-mark{width:${width}px;background:url(${pathOf(logo)}) center/contain no-repeat;`,
    `background-color:${ground};border-radius:3px;forced-color-adjust:none}`,
    '.site-mark *{display:none}',
    `@media (width<64rem){header:has(nav,input) .site-mark{max-width:${room}}}`,
  ];
  // Its letters often reach its edges. It takes the name's room, or a paste's title would have none.
  const forWide = [
    `.site-mark{box-shadow:0 0 0 3px ${ground}}`,
    '.site-mark+span{position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)}',
  ];
  return [...forAny, ...(isWide(logo) ? forWide : [])].join('');
}

/** For a page that Next does not render. */
export function logoTags(logo: Logo | null, nonce: string): string {
  const style = logo ? `<style nonce="${nonce}">${logoStyle(logo)}</style>` : '';
  return `<link rel="icon" href="${iconPath(logo)}">${style}`;
}
