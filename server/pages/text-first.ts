// Next's page asks for its style sheets and scripts ahead of its text. A text's page carries the few
// rules that it uses, paints one screenful from its HTML alone, and only then asks for the rest.
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { installedFile } from '@/lib/infra/installed-file';
import { loadLate } from './late-loader';
import type { MarkedShell } from './mark-slots';
import { namesIn } from './names-in';
import { slot, Template } from './template';
import { usedStylesOf } from './used-styles';

/** Of the files that a font is cut into, the one that every text needs, for its line numbers. */
const LATIN_FONT = /url\(([^)]*-latin-wght-[^)]*)\)/g;

function readStyleSheet(address: string) {
  const css = readFileSync(installedFile(address.replace('/_next/', '.next/')), 'utf8');
  const fonts = Array.from(css.matchAll(LATIN_FONT), ([, file = '']) =>
    posix.join(address, '..', file),
  );
  return { usedBy: usedStylesOf(css), fonts };
}

/**
 * The result gives the template for a screen that uses these names. Its rules are those of every screen so far, so it is
 * made again only for a tag or class that is new, and our components have only so many.
 */
export function textFirst({ bare, links, sheets, scripts }: MarkedShell) {
  const read = sheets.map(readStyleSheet);
  const assets = { sheets, fonts: read.flatMap(({ fonts }) => fonts), scripts };
  const names = new Set(namesIn(bare));
  let template: Template | undefined;

  return (used: Iterable<string>[]): Template => {
    const known = names.size;
    for (const some of used) for (const name of some) names.add(name);
    if (template && names.size === known) return template;
    const tags = [
      `<script nonce="${slot('nonce')}">(${loadLate})(${JSON.stringify(assets)})</script>`,
      `<style nonce="${slot('nonce')}">${read.map(({ usedBy }) => usedBy(names)).join('')}</style>`,
      `<noscript>${links}</noscript>`,
    ];
    return (template = new Template(bare).with({ assets: tags.join('') }));
  };
}
