import { useQuery } from '@tanstack/react-query';
import { countOf } from '@/lib/shared/units/count';
import { PastewellError } from '@/lib/shared/errors';
import {
  forgetPaste,
  hasExpired,
  listMyPastes,
  type MyPaste,
  rememberPaste,
} from '../../browser/my-pastes';
import { nameOf } from '../../share/listed-paste';
import { TimeAgo } from '../../ui/time';
import { sendJson } from '../../browser/api';
import { CheckField } from '../../ui/fields';
import type { ReadField } from '../../ui/form';
import { FormDialog } from '../../ui/form-dialog';
import { useRefresh } from '../use-account';
import { inBatches } from './in-batches';

const UNCLAIMED = 'unclaimed';

/** Returns how many are now the account's. The others are gone, or are another account's. */
async function claim(chosen: MyPaste[]): Promise<number> {
  let count = 0;
  for (const batch of inBatches(chosen)) {
    const pastes = batch.map(({ id, deleteToken }) => ({ id, deleteToken }));
    const { claimed } = await sendJson<{ claimed: string[] }>('POST', '/account/pastes/claim', {
      pastes,
    });
    for (const paste of batch) {
      // It was used up, and only /recent can still show when.
      if (paste.burn && !claimed.includes(paste.id)) rememberPaste({ ...paste, unclaimable: true });
      // The next person at this browser must not find an account's titles and delete tokens.
      else forgetPaste(paste.id);
    }
    count += claimed.length;
  }
  return count;
}

function listClaimable(): MyPaste[] {
  const now = Date.now();
  return listMyPastes(now).filter((paste) => !paste.unclaimable && !hasExpired(paste, now));
}

/** Never done unasked: the browser may be shared, and a public paste would then bear the user's name. */
export function Claim({ tell }: { tell(news: string): void }) {
  const { data: pastes = [] } = useQuery({ queryKey: [UNCLAIMED], queryFn: listClaimable });
  const refresh = useRefresh(UNCLAIMED, '/pastes', '/account');
  if (pastes.length === 0) return null;

  async function submit(read: ReadField): Promise<void> {
    const chosen = pastes.filter(({ id }) => read(id));
    if (chosen.length === 0)
      throw new PastewellError('invalid_request', 'Tick at least one paste.');
    const count = await claim(chosen).finally(refresh);
    const rest = count < chosen.length ? ' The rest are gone, or belong to another account.' : '';
    tell(`Added ${countOf(count, 'paste')} to your account.${rest}`);
  }

  return (
    <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 rounded-xl bg-accent-tint py-2 pr-2 pl-4">
      <p>This browser made {countOf(pastes.length, 'paste')} without an account.</p>
      <FormDialog
        opener={{ label: 'Choose which to add' }}
        title="Add to your account"
        action="Add"
        onSubmit={submit}
      >
        <p className="text-muted">
          They will count towards your storage, and public ones will be listed on your public page.
        </p>
        <div className="-m-1 max-h-64 overflow-y-auto p-1">
          {pastes.map((paste) => (
            <CheckField key={paste.id} name={paste.id} defaultChecked>
              <span className="grid min-w-0 grid-cols-1">
                <bdi className="truncate text-left">{nameOf(paste)}</bdi>
                <span className="text-[13px] text-muted">
                  <TimeAgo iso={paste.createdAt} />
                </span>
              </span>
            </CheckField>
          ))}
        </div>
      </FormDialog>
    </div>
  );
}
