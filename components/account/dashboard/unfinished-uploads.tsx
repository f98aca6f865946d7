import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { PastewellError } from '@/lib/shared/errors';
import { formatSize } from '@/lib/shared/units/size';
import { fetchMetadata, nullIf } from '../../browser/api';
import { deleteAndForget } from '../../share/delete-paste';
import { nameOf } from '../../share/listed-paste';
import { FormDialog } from '../../ui/form-dialog';
import { List, useList } from '../../ui/list';
import { Facts } from '../../ui/text';
import { TimeAgo } from '../../ui/time';
import { useRefresh } from '../use-account';

/** It may have been going on in another tab, and be a paste by now. */
async function cancel(id: string): Promise<void> {
  if (await fetchMetadata(id).catch(nullIf('pending', 'gone', 'not_found'))) {
    const detail = 'This upload has finished since. Reload the page to see it with your pastes.';
    throw new PastewellError('invalid_request', detail);
  }
  await deleteAndForget(id, null);
}

/** Shows nothing unless there are some. */
export function UnfinishedUploads({ tell }: { tell(news: string): void }) {
  const list = useList<PasteMetadata>('/pastes', { unfinished: 'true' });
  const refresh = useRefresh('/pastes', '/account');
  if (list.items.length === 0) return null;

  async function submit(upload: PasteMetadata): Promise<void> {
    await cancel(upload.id);
    await refresh();
    tell(`Cancelled the upload of ${nameOf(upload)}.`);
  }

  const head = (
    <div className="rounded-t-xl border-b border-line bg-warning-tint px-4 py-2.5 text-warning">
      <h2 className="font-medium">Unfinished uploads</h2>
      <p>They use your storage until they finish or you cancel them, for at most 2 hours.</p>
    </div>
  );
  return (
    <List label="Unfinished uploads" list={list} head={head} empty={null}>
      {(upload) => (
        <li key={upload.id} className="flex items-center gap-3 py-2.5 pr-2 pl-4">
          <div className="grid min-w-0 flex-1 grid-cols-1 gap-1">
            <bdi className="truncate text-left font-medium">{nameOf(upload)}</bdi>
            <Facts>
              <span>{formatSize(upload.size ?? 0)}</span>
              <span>
                Started <TimeAgo iso={upload.createdAt} />
              </span>
            </Facts>
          </div>
          <FormDialog
            opener={{ label: 'Cancel upload', name: `Cancel upload of ${nameOf(upload)}` }}
            title="Cancel this upload?"
            action="Stop and discard it"
            variant="danger"
            onSubmit={() => submit(upload)}
          >
            <p className="text-muted">
              If it is still being sent from another tab or device, it will fail there.
            </p>
          </FormDialog>
        </li>
      )}
    </List>
  );
}
