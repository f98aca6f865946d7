import type { PasteMetadata, Visibility } from '@/lib/shared/api-types';
import { languageName } from '@/lib/shared/languages';
import { formatSize } from '@/lib/shared/size';
import { LocalTime } from '../share/local-time';
import { Facts, Tag } from './kit/text';

const VISIBILITY_NAMES: Record<Visibility, string> = {
  public: 'Public',
  unlisted: 'Unlisted',
  private: 'Private',
};

export const VISIBILITY_OPTIONS = Object.entries(VISIBILITY_NAMES).map(([value, label]) => ({
  value,
  label,
}));

const TONES = { public: 'accent', unlisted: 'plain', private: 'warning' } as const;

function kindOf({ charset, encrypted, syntax }: PasteMetadata): string | null {
  if (encrypted) return null;
  if (charset === null) return 'File';
  return syntax && languageName(syntax);
}

/** `own` adds who can read it. An encrypted paste has no link, since only its key opens it. */
export function PasteSummary({ paste, own = false }: { paste: PasteMetadata; own?: boolean }) {
  const [name, kind] = [paste.title ?? paste.id, kindOf(paste)];
  return (
    <div className="grid min-w-0 flex-1 grid-cols-1 gap-1">
      <bdi className={`truncate text-left font-medium ${paste.title ? '' : 'font-mono'}`}>
        {paste.encrypted ? (
          name
        ) : (
          <a href={`/${paste.id}`} className="text-accent -outline-offset-2 hover:underline">
            {name}
          </a>
        )}
      </bdi>
      <Facts>
        {own && <Tag tone={TONES[paste.visibility]}>{VISIBILITY_NAMES[paste.visibility]}</Tag>}
        {paste.passwordProtected && <Tag>Password</Tag>}
        {paste.burn && <Tag>Burns after reading</Tag>}
        {paste.encrypted && <Tag>Encrypted: opens only with its full link</Tag>}
        {kind && <span>{kind}</span>}
        {paste.size !== null && <span>{formatSize(paste.size)}</span>}
        <LocalTime iso={paste.createdAt} />
        {paste.expiresAt && (
          <span>
            Expires <LocalTime iso={paste.expiresAt} />
          </span>
        )}
      </Facts>
    </div>
  );
}
