// Reads FOOTER_LINKS, a list of `Label=URL` in which a URL may itself hold `=` and `,`.
import { z } from 'zod';
import type { FooterLink } from '@/lib/shared/pages/footer-link';

const MAX_LINKS = 8;
const MAX_LABEL_CHARACTERS = 40;
const MAX_URL_CHARACTERS = 2000;
const SHOWN_CHARACTERS = 60;

/** A URL or a try at one: a path, any scheme, a bare host or email, or nothing at all. */
const MEANT_AS_URL = /^\s*(?:$|\/|[a-z]+:|[\w@.-]+\.[a-z]{2,}(?:\/|\s*$))/i;
const TRAILING_COMMAS = /(?<![\s,])[\s,]+$/;

/** Whether the comma between a URL and `next` is part of the URL. A wrong entry must not pass for that. */
function continuesUrl(next: string, isInQuery: boolean): boolean {
  if (/\s/.test(next.trimEnd())) return false;
  if (/^(?:https?|mailto):/i.test(next)) return isInQuery;
  const [, name, value = ''] = /^([^=]*)=(.*)$/.exec(next) ?? [];
  if (name === undefined || (isInQuery && name.includes('&'))) return true;
  return !MEANT_AS_URL.test(value);
}

function entriesOf(line: string): string[] {
  const entries: { text: string; hasUrl: boolean; hasQuery: boolean }[] = [];
  for (const piece of line.split(',')) {
    const last = entries.at(-1);
    const hasQuery = piece.includes('?');
    if (last?.hasUrl && continuesUrl(piece, last.hasQuery)) {
      last.text += `,${piece}`;
      last.hasQuery ||= hasQuery;
    } else entries.push({ text: piece, hasUrl: /^[^=]*=\s*\S/.test(piece), hasQuery });
  }
  return entries.map(({ text }) => text.trim().replace(TRAILING_COMMAS, '')).filter(Boolean);
}

function isLink(url: string): boolean {
  // A browser takes `//host` and `/\host` for another site.
  if (url.startsWith('/')) return !/^.[/\\]/.test(url);
  return /^(?:mailto:[^@]+@.|https?:\/\/[^/?#,=]+(?:[/?#]|$))/i.test(url) && URL.canParse(url);
}

function faultOf({ label, url }: FooterLink): string | null {
  if (!label || !url || label.includes('://'))
    return 'expected Label=URL, such as Status=https://status.example.com';
  if (/\p{Cc}/u.test(label + url)) return 'expected no control characters';
  if ([...label].length > MAX_LABEL_CHARACTERS)
    return `expected a label of at most ${MAX_LABEL_CHARACTERS} characters`;
  if (url.length > MAX_URL_CHARACTERS)
    return `expected a URL of at most ${MAX_URL_CHARACTERS} characters`;
  if (/\s/.test(url)) return 'expected a comma between links, and %20 for a space in a URL';
  return isLink(url) ? null : 'expected a URL that starts with https://, http://, mailto: or one /';
}

/** These are shown to every visitor, so an error may repeat them. */
export const footerLinks = z
  .string()
  .max(2 * MAX_LINKS * MAX_URL_CHARACTERS, `expected at most ${MAX_LINKS} links.`)
  .transform((text, context): FooterLink[] => {
    const entries = text.split(/[\r\n]/).flatMap(entriesOf);
    if (entries.length > MAX_LINKS) context.addIssue(`expected at most ${MAX_LINKS} links.`);
    return entries.slice(0, MAX_LINKS).map((entry) => {
      const [label = '', ...rest] = entry.split('=');
      const link = { label: label.trim(), url: rest.join('=').trim() };
      const fault = faultOf(link);
      const shown = entry.slice(0, SHOWN_CHARACTERS) + (entry[SHOWN_CHARACTERS] ? '…' : '');
      if (fault) context.addIssue(`in ${JSON.stringify(shown)}, ${fault}.`);
      return link;
    });
  });
