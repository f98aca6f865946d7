import { useQuery } from '@tanstack/react-query';
import type { BanTarget } from '@/lib/shared/api/moderation-schemas';
import type { BanReach } from '@/lib/shared/api/moderation-types';
import { countOf } from '@/lib/shared/units/count';
import { hasCode, sendJson } from '../browser/api';
import { CheckField } from '../ui/fields';
import type { ReadField } from '../ui/form';
import { ReasonField } from './reason-field';

const NO_ADDRESS = 'Enter an IP address to see how many pastes that is.';

function describe({ pastes, accounts, sparedPastes }: BanReach, target: BanTarget): string {
  const active = `That is ${countOf(pastes, 'active paste')}`;
  if (target.username) return `${active}.`;
  const owners = accounts > 0 ? `, including those of ${countOf(accounts, 'account')}` : '';
  const spared = ` ${countOf(sparedPastes, 'paste')} by moderators or admins will stay up.`;
  return `${active} from this IP address${owners}.${sparedPastes > 0 ? spared : ''}`;
}

function useReach(target: BanTarget): string {
  const isNamed = target.address !== '';
  const { data, error } = useQuery({
    queryKey: ['ban-reach', target],
    queryFn: () => sendJson<BanReach>('POST', '/admin/bans/reach', target),
    enabled: isNamed,
    gcTime: 0,
  });
  if (!isNamed || (target.address && hasCode(error, 'invalid_request'))) return NO_ADDRESS;
  if (error && hasCode(error, 'forbidden')) return error.message;
  if (error) return `Its pastes could not be counted. ${error.message}`;
  return data ? describe(data, target) : 'Counting its pastes…';
}

export function BanFields({ target }: { target: BanTarget }) {
  const reach = useReach(target);
  return (
    <>
      <ReasonField hint="Kept in the audit record, and shown to the author of any paste that this takes down." />
      <div>
        <CheckField name="endPastes">Take down all of its pastes too</CheckField>
        <p aria-live="polite" className="text-[13px] text-muted">
          {reach}
        </p>
      </div>
    </>
  );
}

/** What `BanFields` hold, as the API takes it. */
export function banTerms(read: ReadField) {
  return { reason: read('reason'), endPastes: read('endPastes') !== '' };
}

export function bannedNews(who: string, { endPastes }: { endPastes: boolean }): string {
  return `Banned ${who}.${endPastes ? ' Its pastes are being taken down.' : ''}`;
}
