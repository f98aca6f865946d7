import { Flame, KeyRound, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { languageName } from '@/lib/shared/languages/languages';
import { listedName } from '@/lib/shared/paste/listed-name';
import { countOf } from '@/lib/shared/units/count';
import { formatSize } from '@/lib/shared/units/size';
import type { MyPaste } from '../browser/my-pastes';
import { Facts, Tag } from '../ui/text';
import { Expiry, TimeAgo } from '../ui/time';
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

function Guard({ Icon, children }: { Icon: typeof Lock; children: string }) {
  return (
    <Tag>
      <Icon aria-hidden className="mr-1 inline size-3 align-[-1px]" />
      {children}
    </Tag>
  );
}

/** A line that is the whole paste, and is already its name, is not shown twice. */
function FirstLines({ paste }: { paste: Listed }) {
  const lines = paste.firstLines ?? [];
  if (lines.length === 0 || (lines.length === 1 && lines[0]?.trim() === nameOf(paste))) return null;
  return (
    <pre className="col-span-full mt-1 rounded-md bg-bar px-2.5 py-1.5 font-mono text-xs/5 [tab-size:2] text-muted">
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
  /** Buttons, beside its name. */
  children?: ReactNode;
}

/** A paste in a list. An encrypted one has no link, since only its key opens it. */
export function ListedPaste({ paste, status, showsVisibility = true, children }: ListedPasteProps) {
  const { id, title, fileName, size, revision = 1, visibility = 'unlisted' } = paste;
  const [name, kind] = [nameOf(paste), kindOf(paste)];
  const shownName = <bdi className="block truncate text-left leading-8 font-medium">{name}</bdi>;
  return (
    <div className="grid min-w-0 flex-1 grid-cols-[minmax(0,1fr)_auto] items-center gap-x-2">
      {paste.encrypted ? (
        shownName
      ) : (
        <a
          href={`/${id}`}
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
          {showsVisibility && visibility !== 'unlisted' && (
            <Tag tone={TONES[visibility]}>{VISIBILITY_NAMES[visibility]}</Tag>
          )}
          {paste.passwordProtected && <Guard Icon={KeyRound}>Password</Guard>}
          {paste.burn && !status && <Guard Icon={Flame}>Burns after reading</Guard>}
          {paste.encrypted && <Guard Icon={Lock}>Encrypted: opens only with its full link</Guard>}
          {fileName && fileName !== title && <bdi className="truncate">{fileName}</bdi>}
          {revision > 1 && <span>Version {revision}</span>}
          {kind && <span className="max-sm:hidden">{kind}</span>}
          {size ? <span className="max-sm:hidden">{formatSize(size)}</span> : null}
          <TimeAgo iso={paste.createdAt} />
          {!status && <Expiry at={paste.expiresAt} />}
        </Facts>
      </div>
      <FirstLines paste={paste} />
    </div>
  );
}
