import { Trash2 } from 'lucide-react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { allowedFor } from '@/lib/shared/paste/audience';
import { countOf } from '@/lib/shared/units/count';
import { sendJson } from '../../browser/api';
import { forgetPaste } from '../../browser/my-pastes';
import { deleteAndForget, describeDeletion, dropCachedCopies } from '../../share/delete-paste';
import { nameOf } from '../../share/listed-paste';
import { FormDialog } from '../../ui/form-dialog';
import { inBatches } from './in-batches';

/** Each takes a few requests, which count towards the read limit. The rest expire in five minutes. */
const MOST_DROPPED_FROM_CACHE = 25;

/** Returns what to tell. A view-limited paste may have been read, even if it was still there to delete. */
async function deleteAll(pastes: PasteMetadata[]): Promise<string> {
  const deleted = new Set<string>();
  for (const ids of inBatches(pastes.map(({ id }) => id))) {
    const reply = await sendJson<{ deleted: string[] }>('POST', '/account/pastes/delete', { ids });
    for (const id of reply.deleted) deleted.add(id);
    ids.forEach(forgetPaste);
  }
  const cached = pastes.filter((paste) => allowedFor(paste).cacheable);
  await Promise.all(cached.slice(0, MOST_DROPPED_FROM_CACHE).map(({ id }) => dropCachedCopies(id)));

  const news = [`Deleted ${countOf(deleted.size, 'paste')}.`];
  for (const paste of pastes.filter(({ id, viewsUsed }) => deleted.has(id) && viewsUsed))
    news.push(`${nameOf(paste)} had been read before that.`);
  const missed = pastes.filter(({ id }) => !deleted.has(id));
  for (const paste of missed.filter(({ burn }) => burn))
    news.push(describeDeletion(nameOf(paste), await deleteAndForget(paste.id, null)));
  const others = missed.filter(({ burn }) => !burn).length;
  if (others > 0) news.push(`${countOf(others, 'paste')} had already expired or been removed.`);
  return news.join(' ');
}

interface DeleteTickedProps {
  pastes: PasteMetadata[];
  /** How many of them are not in the list as it is filtered now. */
  hidden: number;
  onDeleted(news: string): Promise<unknown>;
  onFailed(): Promise<unknown>;
}

export function DeleteTicked({ pastes, hidden, onDeleted, onFailed }: DeleteTickedProps) {
  const howMany = countOf(pastes.length, 'paste');
  const edited = pastes.filter(({ revision }) => revision > 1).length;

  async function submit(): Promise<void> {
    try {
      await onDeleted(await deleteAll(pastes));
    } catch (error) {
      await onFailed();
      throw error;
    }
  }

  return (
    <FormDialog
      opener={{ icon: <Trash2 aria-hidden />, label: `Delete ${howMany}` }}
      title={`Delete ${howMany}?`}
      action="Delete for good"
      variant="danger"
      onSubmit={submit}
    >
      <p className="text-muted">
        {pastes.length === 1 ? 'Its link' : 'Their links'} will stop working for everyone. This
        cannot be undone.
        {edited > 0 && ` That includes every version of ${countOf(edited, 'edited paste')}.`}
        {hidden > 0 && ` It includes ${countOf(hidden, 'paste')} that the list is not showing now.`}
      </p>
      {hidden > 0 && (
        <ul tabIndex={0} aria-label="To delete" className="max-h-40 overflow-y-auto">
          {pastes.map((paste) => (
            <li key={paste.id} className="truncate">
              <bdi>{nameOf(paste)}</bdi>
            </li>
          ))}
        </ul>
      )}
    </FormDialog>
  );
}
