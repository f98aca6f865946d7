import { countOf } from '@/lib/shared/units/count';
import { formatSize } from '@/lib/shared/units/size';
import { useAccount } from '../use-account';

const NEARLY_FULL = 0.9;

export function Storage() {
  const { data, isError } = useAccount();
  if (!data) {
    const state = isError
      ? 'Your storage use could not be loaded. Reload to try again.'
      : 'Counting storage…';
    return <p className="h-8 text-[13px] text-muted">{state}</p>;
  }

  const { pastes, usedBytes, quotaBytes } = data.storage;
  const share = Math.min(1, usedBytes / quotaBytes);
  const used = `${formatSize(usedBytes)} of ${formatSize(quotaBytes)}`;
  return (
    <div className="grid h-8 w-full content-start gap-1.5 text-[13px] text-muted sm:w-64">
      <p className="flex justify-between gap-3">
        <span>{countOf(pastes, 'paste')}</span> <span>{used}</span>
      </p>
      {/* Drawn, because the CSP allows no style attribute and browsers colour <meter> their own way. */}
      <svg
        role="meter"
        aria-label="Storage used"
        aria-valuenow={Math.round(share * 100)}
        aria-valuetext={used}
        className="h-1.5 w-full rounded-full bg-hover"
      >
        <rect
          width={`${share * 100}%`}
          height="100%"
          className={share < NEARLY_FULL ? 'fill-accent' : 'fill-danger'}
        />
      </svg>
    </div>
  );
}
