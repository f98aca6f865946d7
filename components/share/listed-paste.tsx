import { Flame, Inbox, KeyRound, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PasteMetadata, Reads } from '@/lib/shared/api/api-types';
import { languageName } from '@/lib/shared/languages/languages';
import { formatFragment } from '@/lib/shared/paste/fragment';
import { listedName } from '@/lib/shared/paste/listed-name';
import { countOf, formatCount } from '@/lib/shared/units/count';
import { formatSize } from '@/lib/shared/units/size';
import type { MyPaste } from '../browser/my-pastes';
import { Facts, Tag } from '../ui/text';
import { Expiry, TimeAgo } from '../ui/time';
import { MarkedWords } from './marked-words';
import { ViewTimes } from './view-times';
import { VISIBILITY_NAMES } from './visibility-names';

/** What the browser remembers of a paste is enough. The server can say more. */
export type Listed = Omit<MyPaste, 'deleteToken'> & Partial<PasteMetadata>;

const TONES = { public: 'accent', members: 'accent', private: 'warning' } as const;

export function nameOf(paste: Listed): string {
  return listedName(paste) ?? `Untitled (${paste.id.slice(0, 4)})`;
}

function kindOf({ charset, encrypted, syntax, size, files }: Listed): string | null {
  if (files) return countOf(files.length, 'file');
  if (encrypted || !size) return null;
  return charset === null ? 'File' : syntax ? languageName(syntax) : null;
}

function viewsLeftOf({ maxViews = 1, viewsUsed }: Listed): string {
  if (viewsUsed === undefined) return `View limit: ${formatCount(maxViews)}`;
  if (viewsUsed === 0) return `${countOf(maxViews, 'view')} left`;
  return `${formatCount(maxViews - viewsUsed)} of ${formatCount(maxViews)} views left`;
}

/** The status of a view-limited paste that was used up or has expired. */
export function endingOf({ maxViews = 1, viewsUsed = 0 }: Listed): string {
  if (viewsUsed === 0) return 'Expired unread';
  if (viewsUsed < maxViews) return `Expired with ${countOf(maxViews - viewsUsed, 'view')} unused`;
  return viewsUsed === 1 ? 'Already read' : `All ${formatCount(viewsUsed)} views used`;
}

/** A search's result opens at the line that it found. */
function addressOf({ id, excerptFile: file, excerptLine: line }: Listed): string {
  return `/${id}${formatFragment({ file, lines: line ? { from: line, to: line } : null })}`;
}

function IconTag({ Icon, children }: { Icon: typeof Lock; children: ReactNode }) {
  return (
    <Tag>
      <Icon aria-hidden className="mr-1 inline size-3 align-[-1px]" />
      {children}
    </Tag>
  );
}

const LINES =
  'col-span-full mt-1 rounded-md bg-bar px-2.5 py-1.5 font-mono text-xs/5 [tab-size:2] text-muted';

function Excerpt({ paste, search }: { paste: Listed; search: string }) {
  const { excerpt = '', excerptFile, excerptLine } = paste;
  const place = [excerptFile, excerptLine].filter(Boolean).join(':');
  return (
    <p className={`${LINES} wrap-anywhere`}>
      {excerptLine && <bdi className="mr-3 select-none">{place}</bdi>}
      <bdi className="text-ink">
        <MarkedWords text={excerpt} search={search} />
      </bdi>
    </p>
  );
}

/** A line that is the whole paste, and is already its name, is not shown twice. */
function FirstLines({ paste }: { paste: Listed }) {
  const lines = paste.firstLines ?? [];
  if (lines.length === 0 || (lines.length === 1 && lines[0]?.trim() === nameOf(paste))) return null;
  return (
    <pre className={LINES}>
      {lines.map((line, at) => (
        <span key={at} className="block overflow-clip text-ellipsis max-sm:nth-[n+3]:hidden">
          {line}
        </span>
      ))}
    </pre>
  );
}

interface ListedPasteProps {
  paste: Listed;
  /** Why it cannot be opened. It stands in for the expiry. */
  status?: string;
  /** Off in a list where all are public. */
  showsVisibility?: boolean;
  /** What was searched for, to be marked. */
  search?: string;
  /** Of the request link that it came through. */
  requestTitle?: string;
  /** Of a view-limited paste, if they are already known. */
  reads?: Reads;
  /** Buttons, beside its name. */
  children?: ReactNode;
}

/** A paste in a list. An encrypted one has no link, since only its key opens it. */
export function ListedPaste(props: ListedPasteProps) {
  const { paste, status, showsVisibility = true, search = '', requestTitle, children } = props;
  const {
    id,
    title,
    fileName,
    size,
    excerpt,
    viewsUsed = 0,
    revision = 1,
    visibility = 'unlisted',
  } = paste;
  const [name, kind] = [nameOf(paste), kindOf(paste)];
  const shownName = (
    <bdi className="block truncate text-left leading-8 font-medium">
      <MarkedWords isName text={name} search={search} />
    </bdi>
  );
  return (
    <div className="grid min-w-0 flex-1 grid-cols-[minmax(0,1fr)_auto] items-center gap-x-2">
      {paste.encrypted ? (
        shownName
      ) : (
        <a
          href={addressOf(paste)}
          className="text-accent not-pointer-coarse:max-w-fit hover:underline pointer-coarse:-my-1.5 pointer-coarse:py-1.5"
        >
          {shownName}
        </a>
      )}
      <div className="-mr-2 flex pointer-coarse:-my-1.5">{children}</div>
      <div className="col-span-full">
        <Facts>
          {status && <Tag tone="warning">{status}</Tag>}
          {paste.live && <Tag tone="accent">Live</Tag>}
          {paste.requestId && (
            <IconTag Icon={Inbox}>
              Received{requestTitle && ' for '}
              <bdi className="wrap-anywhere">{requestTitle}</bdi>
            </IconTag>
          )}
          {showsVisibility && visibility !== 'unlisted' && (
            <Tag tone={TONES[visibility]}>
              {VISIBILITY_NAMES[visibility]}
              {visibility === 'public' && paste.accountRequired && ' to members'}
            </Tag>
          )}
          {paste.passwordProtected && <IconTag Icon={KeyRound}>Password</IconTag>}
          {paste.burn && !status && <IconTag Icon={Flame}>{viewsLeftOf(paste)}</IconTag>}
          {paste.encrypted && (
            <IconTag Icon={Lock}>Encrypted: opens only with its full link</IconTag>
          )}
          {fileName && fileName !== title && <bdi className="truncate">{fileName}</bdi>}
          {revision > 1 && <span>Version {revision}</span>}
          {kind && <span className="max-sm:hidden">{kind}</span>}
          {size ? <span className="max-sm:hidden">{formatSize(size)}</span> : null}
          <span>
            {/* After "Already read", a bare time would seem to say when. */}
            {status && 'Made '}
            <TimeAgo iso={paste.createdAt} />
          </span>
          {!status && <Expiry at={paste.expiresAt} />}
        </Facts>
      </div>
      {viewsUsed > 0 && <ViewTimes id={id} viewsUsed={viewsUsed} reads={props.reads} />}
      {excerpt && (paste.excerptLine || excerpt !== name) ? (
        <Excerpt paste={paste} search={search} />
      ) : (
        <FirstLines paste={paste} />
      )}
    </div>
  );
}
