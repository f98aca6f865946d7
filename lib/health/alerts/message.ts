import { hostname } from 'node:os';
import type { Config } from '@/lib/infra/config/config';
import type { WebhookMessage } from '@/lib/infra/webhook/payload';
import type { Finding } from '@/lib/shared/api/health-types';
import { SEVERITY } from '../finding';

const LABELS = { critical: 'Critical', warning: 'Warning', notice: 'Notice' };

const bare = ({ key, level, message }: Finding): Finding => ({ key, level, message });
/** The sentences after the first say what to do, which is done. */
const firstSentence = (message: string) => message.replace(/(?<=\.) [A-Z].*/s, '');

/** One message for all that one round has to tell. */
export function alertMessage(
  { postgres, siteName, siteUrl }: Config,
  raised: Finding[],
  cleared: Finding[],
  now: number,
): WebhookMessage {
  const instance = hostname();
  const site = postgres ? `${siteName} (seen from ${instance})` : siteName;
  const worstFirst = raised.toSorted((one, other) => SEVERITY[other.level] - SEVERITY[one.level]);
  return {
    fields: {
      event: 'health.changed',
      instance,
      createdAt: new Date(now).toISOString(),
      raised: worstFirst.map(bare),
      cleared: cleared.map(bare),
    },
    title:
      raised.length > 0
        ? `${site} needs attention`
        : `${cleared.length === 1 ? 'A problem has' : 'Problems have'} cleared on ${site}`,
    lines: [
      ...worstFirst.map(({ level, message }) => `${LABELS[level]}: ${message}`),
      ...cleared.map(({ message }) => `Cleared: ${firstSentence(message)}`),
    ],
    url: `${siteUrl}/admin/overview`,
  };
}
