import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { LinkCheck } from '@/lib/shared/api/account-schemas';
import type { UsableLink } from '@/lib/shared/api/account-types';
import { nullIf, sendJson } from '../../browser/api';
import { Waiting } from '../../ui/list';
import { Card } from './card';

interface CheckedLinkProps {
  purpose: LinkCheck['purpose'];
  /** Null until scripts run. */
  token: string | null;
  /** Shown while the link is checked. */
  title: string;
  /** Shown for a link that does not work. */
  refusal: ReactNode;
  children(link: UsableLink): ReactNode;
}

/**
 * Shows a one-time link's form only once the server says that the link works. It asks again when
 * the tab comes back into view, since the link may have been used in another.
 */
export function CheckedLink({ purpose, token, title, refusal, children }: CheckedLinkProps) {
  const query = useQuery({
    queryKey: ['/links/check', purpose, token],
    queryFn: () =>
      sendJson<UsableLink>('POST', '/links/check', { purpose, token }).catch(nullIf('forbidden')),
    enabled: token !== null,
  });
  if (query.data) return children(query.data);
  if (query.data === null) return refusal;
  return (
    <Card title={title}>
      <Waiting query={query} />
    </Card>
  );
}
