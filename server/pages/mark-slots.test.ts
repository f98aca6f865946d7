import { expect, test } from 'vitest';
import { markSlots } from './mark-slots';
import { Template } from './template';

const SHEET = '<link rel="stylesheet" href="/a.css">';
const SCREEN = '<div id="screen"></div>';
const SHELL = `<!DOCTYPE html><html><head>${SHEET}<script src="/a.js" async=""></script></head><body>${SCREEN}<script>a('<&')</script><script>b()</script></body></html>`;

const filled = (source) =>
  new Template(source).fill({ nonce: 'N', head: 'H', screen: 'S', assets: 'A' }, false).toString();

test('marks the slots, with and without the style sheets and scripts', () => {
  const { whole, bare, ...assets } = markSlots(SHELL);
  const body = `<body><div id="screen">S</div><script nonce="N">a('<&')\n;b()</script></body></html>`;
  expect(filled(whole)).toBe(
    `<!DOCTYPE html><html><head>${SHEET}<script src="/a.js" async="" nonce="N"></script>H</head>${body}`,
  );
  expect(filled(bare)).toBe(`<!DOCTYPE html><html><head>HA</head>${body}`);
  expect(assets).toEqual({ links: SHEET, sheets: ['/a.css'], scripts: ['/a.js'] });
});

test.each([
  [SCREEN, '', /no element with the id/],
  [SHEET, '', /no style sheets/],
  [SHEET, `${SHEET}<title>Fixed</title>`, /has a title/],
])('refuses a shell whose %s is "%s"', (part, instead, message) => {
  expect(() => markSlots(SHELL.replace(part, instead))).toThrow(message);
});
