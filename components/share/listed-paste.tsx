import type { ReactNode } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { Facts, Tag } from '../ui/text';
import { LocalTime, When } from '../ui/time';

type Listed = Pick<
  PasteMetadata,
  'id' | 'title' | 'createdAt' | 'expiresAt' | 'burn' | 'passwordProtected' | 'encrypted'
>;

interface ListedPasteProps {
  paste: Listed;
  /** Goes before the tags of its protections. */
  tag?: ReactNode;
  /** Facts that go between those tags and the dates. */
  children?: ReactNode;
}

/** A paste in a list. An encrypted one has no link, since only its key opens it. */
export function ListedPaste({ paste, tag, children }: ListedPasteProps) {
  const name = paste.title ?? paste.id;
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
        {tag}
        {paste.passwordProtected && <Tag>Password</Tag>}
        {paste.burn && <Tag>Burns after reading</Tag>}
        {paste.encrypted && <Tag>Encrypted: opens only with its full link</Tag>}
        {children}
        <LocalTime iso={paste.createdAt} />
        <When label="Expires" iso={paste.expiresAt} never="Never expires" />
      </Facts>
    </div>
  );
}
