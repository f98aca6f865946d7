import { problemHeading } from '@/components/ui/problem-notice';
import { sealedHeading } from '@/components/viewer/sealed/sealed-heading';
import { playTerminal } from '@/components/viewer/text/terminal/terminal';
import { shownTitle } from '@/components/viewer/title';
import { type PastePageData, SITE_DESCRIPTION } from '@/lib/shared/pages/page-data';
import { allowedFor } from '@/lib/shared/paste/audience';
import { listedName } from '@/lib/shared/paste/listed-name';
import { countOf } from '@/lib/shared/units/count';
import { formatSize } from '@/lib/shared/units/size';
import { escapeHtml } from '@/lib/shared/pages/escape-html';

const EXCERPT_CHARACTERS = 200;

function excerptOf(preview: string): string {
  const { text } = playTerminal(preview.slice(0, 10 * EXCERPT_CHARACTERS));
  const words = text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim();
  // A character is at most two code units.
  const characters = [...words.slice(0, 2 * EXCERPT_CHARACTERS + 1)];
  const isCut = characters.length > EXCERPT_CHARACTERS;
  return characters.slice(0, EXCERPT_CHARACTERS).join('') + (isCut ? '…' : '');
}

export const titleTag = (title: string) => `<title>${escapeHtml(title)}</title>`;

const metaTag = (name: string, content: string) =>
  `<meta ${name.startsWith('og:') ? 'property' : 'name'}="${name}" content="${escapeHtml(content)}">`;

function oembedTag(url: string, title: string): string {
  const href = new URL(`/api/v1/oembed?${new URLSearchParams({ url, format: 'json' })}`, url).href;
  return `<link rel="alternate" type="application/json+oembed" href="${escapeHtml(href)}" title="${escapeHtml(title)}">`;
}

export function frontHead(siteName: string): string {
  return titleTag(siteName) + metaTag('description', SITE_DESCRIPTION);
}

/** A page's title and link preview, which show only what anyone who holds the link could read. */
export function pasteHead({ view, settings: { siteName } }: PastePageData): string {
  const titled = (title: string) => titleTag(`${title} · ${siteName}`);
  if (view.kind === 'problem') return titled(problemHeading(view.problem).title);
  if (view.kind === 'private') return titled('Private paste');
  if (view.kind === 'compare') return titled('Changes');
  if (view.kind === 'sealed') return titled(sealedHeading(view.paste));

  const { preview, paste } = view;
  const title = shownTitle(listedName(paste));
  const what = paste.files ? countOf(paste.files.length, 'file') : 'A file';
  const description =
    preview === null ? `${what} of ${formatSize(paste.size ?? 0)}` : excerptOf(preview);
  return [
    titled(title),
    metaTag('description', description),
    metaTag('og:title', title),
    metaTag('og:description', description),
    metaTag('og:url', paste.url),
    metaTag('og:site_name', siteName),
    metaTag('og:type', 'article'),
    metaTag('twitter:card', 'summary'),
    allowedFor(paste).previewable ? oembedTag(paste.url, title) : '',
  ].join('');
}
