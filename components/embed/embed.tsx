// What another site's page shows of a paste. Only the server renders it, and React never takes it over.
import type { ReactNode } from 'react';
import { isProse } from '@/lib/shared/languages/direction';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { embedTitle, type EmbedView, formatLineRange } from '@/lib/shared/pages/embed';
import { formatFragment } from '@/lib/shared/paste/fragment';
import { formatSize } from '@/lib/shared/units/size';
import { problemHeading } from '../ui/problem-notice';
import { rowCount } from '../viewer/text/rows';
import type { Sheet } from '../viewer/text/sheet';
import { wrapsAtFirst } from '../viewer/views';
import { drawRows } from './embed-lines';

type Shown = Extract<EmbedView, { paste: unknown }>;

/** No other page can be framed, so each link opens a tab. */
function Link({ href, children }: { href: string; children: ReactNode }) {
  return (
    <a href={href} target="_blank" rel="noreferrer" className="text-accent underline">
      {children}
    </a>
  );
}

interface FrameProps {
  title: string;
  detail?: string;
  link: ReactNode;
  children: ReactNode;
}

function Frame({ title, detail, link, children }: FrameProps) {
  return (
    <div className="flex h-dvh flex-col border border-line text-[13px] print:h-auto">
      <header className="flex h-9 shrink-0 items-center gap-3 border-b border-line bg-bar px-3 whitespace-nowrap">
        <h1 dir="auto" title={title} className="truncate font-medium">
          {title}
        </h1>
        {detail && <span className="text-muted max-[26rem]:hidden">{detail}</span>}
        <span className="ml-auto max-w-1/2 shrink-0 truncate p-1">{link}</span>
      </header>
      <main className="flex min-h-0 flex-1 flex-col">{children}</main>
    </div>
  );
}

/** It fits a frame that was made for one line, or else scrolls. */
function Sentence({ children }: { children: ReactNode }) {
  return (
    <div tabIndex={0} className="flex flex-1 overflow-auto px-3 py-1 -outline-offset-2">
      <p className="m-auto text-center text-balance text-muted">{children}</p>
    </div>
  );
}

function linkBack({ paste, shown, options, excerpt }: Shown): string {
  const extension = options.extension ? `.${options.extension}` : '';
  const fragment = formatFragment({ file: shown.name, lines: options.lines && excerpt?.lines });
  return `${paste.url}${extension}${paste.superseded ? '?pinned' : ''}${fragment}`;
}

function detailOf({ paste, options, excerpt }: Shown): string {
  const lines = options.lines && excerpt?.lines;
  const range =
    lines && `${lines.to > lines.from ? 'Lines' : 'Line'} ${formatLineRange(lines, '–')}`;
  return [range, paste.files && `1 of ${paste.files.length} files`].filter(Boolean).join(' · ');
}

function News({ paste }: { paste: PasteMetadata }) {
  if (!paste.live && !paste.superseded) return null;
  return (
    <p className="shrink-0 bg-accent-tint px-3">
      {paste.live ? 'Still being written. ' : 'Edited since. '}
      <Link href={paste.live ? paste.url : new URL(`/latest/${paste.id}`, paste.url).href}>
        {paste.live ? 'Follow it' : 'See the newest version'}
      </Link>
    </p>
  );
}

function Body({ view, sheet }: { view: Shown; sheet: Sheet | null }) {
  const { shown, excerpt } = view;
  if (excerpt && sheet) {
    const wraps = wrapsAtFirst(shown.language, excerpt.text);
    const hasProse = !sheet.runs && isProse(shown.language);
    const rows = drawRows(sheet, excerpt.lines.from, hasProse);
    return (
      <div
        role="region"
        aria-label="Text"
        tabIndex={0}
        data-digits={String(excerpt.lines.to).length}
        className={`reader lines ${wraps ? 'wraps' : ''} ${sheet.isTerminal ? 'terminal' : ''} ${hasProse ? 'prose' : ''}`}
      >
        <div className="canvas py-2!" translate="no">
          {rows}
        </div>
        {(excerpt.isCut || rowCount(sheet) > rows.length) && (
          <p className="sticky left-0 px-3 pb-2 font-sans text-muted">
            The rest is too long to show here. <Link href={linkBack(view)}>See it all</Link>
          </p>
        )}
      </div>
    );
  }
  if (!shown.imageUrl)
    return <Sentence>This file of {formatSize(shown.size)} is not text.</Sentence>;
  return (
    // eslint-disable-next-line @next/next/no-img-element -- The server must not fetch or keep it.
    <img
      src={shown.imageUrl}
      alt={embedTitle(view.paste, { file: shown.name })}
      className="min-h-0 flex-1 object-scale-down p-2"
    />
  );
}

export function Embed({ view, sheet }: { view: EmbedView; sheet: Sheet | null }) {
  const linkTo = (href: string) => <Link href={href}>Open in {view.siteName}</Link>;
  if ('problem' in view) {
    const { problem, pasteUrl } = view;
    return (
      <Frame title={problemHeading(problem).title} link={pasteUrl && linkTo(pasteUrl)}>
        <Sentence>{problem.detail}</Sentence>
      </Frame>
    );
  }
  const title = embedTitle(view.paste, { file: view.shown.name });
  return (
    <Frame title={title} detail={detailOf(view)} link={linkTo(linkBack(view))}>
      {sheet?.hasBidi && !(sheet.isBidiOrdinary && isProse(view.shown.language)) && (
        // It is short, to leave room in a frame that was made for one line.
        <p role="note" className="shrink-0 bg-warning-tint px-3 text-warning">
          Hidden direction marks may disguise this text.
        </p>
      )}
      <Body view={view} sheet={sheet} />
      <News paste={view.paste} />
    </Frame>
  );
}
