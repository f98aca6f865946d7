import { problemHeading } from '@/components/ui/problem-notice';
import { sealedHeading } from '@/components/viewer/sealed/sealed-heading';
import { playTerminal } from '@/components/viewer/text/terminal';
import { shownTitle } from '@/components/viewer/title';
import type { PastePageData } from '@/lib/shared/page-data';
import { formatSize } from '@/lib/shared/size';

const EXCERPT_CHARACTERS = 200;

function excerptOf(preview: string): string {
  const { text } = playTerminal(preview.slice(0, 10 * EXCERPT_CHARACTERS));
  const words = text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim();
  // A character is at most two code units.
  const characters = [...words.slice(0, 2 * EXCERPT_CHARACTERS + 1)];
  const isCut = characters.length > EXCERPT_CHARACTERS;
  return characters.slice(0, EXCERPT_CHARACTERS).join('') + (isCut ? '…' : '');
}

/** A page's title and link preview, which show only what anyone who holds the link could read. */
export function PasteHead({ view, settings: { siteName } }: PastePageData) {
  const titled = (title: string) => <title>{`${title} · ${siteName}`}</title>;
  if (view.kind === 'problem') return titled(problemHeading(view.problem).title);
  if (view.kind === 'private') return titled('Private paste');
  if (view.kind === 'sealed') return titled(sealedHeading(view.paste));

  const { preview, paste } = view;
  const title = shownTitle(paste.title);
  const description =
    preview === null ? `A file of ${formatSize(paste.size ?? 0)}` : excerptOf(preview);
  return (
    <>
      {titled(title)}
      <meta name="description" content={description} />
      <meta property="og:title" content={title} />
      <meta property="og:description" content={description} />
      <meta property="og:url" content={paste.url} />
      <meta property="og:site_name" content={siteName} />
      <meta property="og:type" content="article" />
      <meta name="twitter:card" content="summary" />
    </>
  );
}
