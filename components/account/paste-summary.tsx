import type { PasteMetadata, Visibility } from '@/lib/shared/api/api-types';
import { languageName } from '@/lib/shared/languages/languages';
import { formatSize } from '@/lib/shared/units/size';
import { ListedPaste } from '../share/listed-paste';
import { Tag } from '../ui/text';

export const VISIBILITY_NAMES: Record<Visibility, string> = {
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

/** `own` adds who can read it. */
export function PasteSummary({ paste, own = false }: { paste: PasteMetadata; own?: boolean }) {
  const kind = kindOf(paste);
  const tag = own && <Tag tone={TONES[paste.visibility]}>{VISIBILITY_NAMES[paste.visibility]}</Tag>;
  return (
    <ListedPaste paste={paste} tag={tag}>
      {kind && <span>{kind}</span>}
      {paste.size !== null && <span>{formatSize(paste.size)}</span>}
    </ListedPaste>
  );
}
