import { randomUUID } from 'node:crypto';
import type { Metadata } from 'next';
import { type EndedRequest, RequestPage } from '@/components/editor/request/request-page';
import { showRequest } from '@/lib/pastes/requests/receive';
import { getServices } from '@/lib/services';
import { isPastewellError } from '@/lib/shared/errors';
import { siteSettings } from '@/server/pages/load-data';
import { getPageConfig } from '../../page-context';

// Neither a chat's preview nor the browser's history is told what is asked for.
export const metadata: Metadata = {
  title: 'Send a paste',
  description: 'Someone has asked you to send them a text or files.',
  robots: { index: false },
};

function ended(error: unknown): EndedRequest {
  if (!isPastewellError(error) || (error.code !== 'gone' && error.code !== 'not_found'))
    throw error;
  return { isUnknown: error.code === 'not_found', detail: error.message };
}

export default async function RequestLinkPage({ params }: { params: Promise<{ id: string }> }) {
  const [{ id }, config] = await Promise.all([params, getPageConfig()]);
  const request = await showRequest(getServices(), id).catch(ended);
  return (
    <RequestPage id={id} site={siteSettings(config)} formKey={randomUUID()} request={request} />
  );
}
