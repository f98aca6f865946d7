import { ArrowDownToLine, Check, CloudOff, Radio } from 'lucide-react';
import { type Following, useFollowing } from './use-following';

function goToEnd(): void {
  const reader = document.querySelector<HTMLElement>('.reader');
  reader?.scrollTo({ top: reader.scrollHeight });
  reader?.focus({ preventScroll: true });
}

function statusOf(following: ReturnType<typeof useFollowing>, size: number) {
  const { isConnected, isSealed, failure } = following;
  if (failure) return [CloudOff, 'text-danger', 'Stopped.', failure] as const;
  if (isSealed) return [Check, 'text-ink', 'Finished.', 'Nothing more will be added.'] as const;
  if (!isConnected)
    return [CloudOff, 'text-warning', 'Reconnecting…', 'The site cannot be reached.'] as const;
  const detail = size === 0 ? 'Nothing has been written yet.' : 'It is still being written.';
  return [Radio, 'text-accent', 'Live.', detail] as const;
}

/** Follows a live paste, and says whether it is still growing. */
export function LiveBar(props: Following) {
  const following = useFollowing(props);
  const [Icon, tone, word, detail] = statusOf(following, props.content.size);
  return (
    <div className="flex min-h-9 items-center gap-2 border-b border-line bg-bar px-4 text-muted print:hidden pointer-coarse:min-h-11">
      <Icon aria-hidden className={`size-4 shrink-0 ${tone}`} />
      <p role="status" className="min-w-0 flex-1 py-1.5">
        <strong className={`font-medium ${tone}`}>{word}</strong>{' '}
        <span className={following.failure ? undefined : 'max-sm:sr-only'}>{detail}</span>
      </p>
      {!following.isSealed && !following.failure && (
        <button
          type="button"
          title="Follow the end (End)"
          onClick={goToEnd}
          className="follow-end flex cursor-pointer items-center gap-1.5 self-stretch font-medium text-accent hover:underline"
        >
          <ArrowDownToLine aria-hidden className="size-4" />
          Follow the end
        </button>
      )}
    </div>
  );
}
