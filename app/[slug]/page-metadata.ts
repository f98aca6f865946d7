import type { Metadata } from 'next';
import { problemHeading } from '@/components/ui/problem-notice';
import { sealedHeading } from '@/components/viewer/sealed/sealed-heading';
import { playTerminal } from '@/components/viewer/text/terminal';
import { shownTitle } from '@/components/viewer/title';
import type { PasteView } from '@/lib/shared/paste-view';
import { formatSize } from '@/lib/shared/size';

const EXCERPT_CHARACTERS = 200;

function excerptOf(preview: string): string {
  const { text } = playTerminal(preview.slice(0, 10 * EXCERPT_CHARACTERS));
  const characters = [...text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim()];
  const isCut = characters.length > EXCERPT_CHARACTERS;
  return characters.slice(0, EXCERPT_CHARACTERS).join('') + (isCut ? '…' : '');
}

/** A link preview shows only what anyone who holds the link could read. */
export function pageMetadata(view: PasteView, siteName: string): Metadata {
  // The layout's template would read a `$&` in a title as a pattern.
  const titled = (title: string) => ({ title: { absolute: `${title} · ${siteName}` } });
  if (view.kind === 'problem') return titled(problemHeading(view.problem).title);
  if (view.kind === 'private') return titled('Private paste');
  if (view.kind === 'sealed') return titled(sealedHeading(view.paste));

  const { preview, paste } = view;
  const title = shownTitle(paste.title);
  const description =
    preview === null ? `A file of ${formatSize(paste.size ?? 0)}` : excerptOf(preview);
  return {
    ...titled(title),
    description,
    openGraph: { type: 'article', siteName, title, description, url: paste.url },
    twitter: { card: 'summary' },
  };
}
