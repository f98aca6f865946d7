import type { Overview } from '@/lib/shared/api/moderation-types';
import { useApi } from '../../account/use-account';

export function useOverview() {
  return useApi<Overview>('/admin/overview');
}

export function ScansBehind() {
  if (!useOverview().data?.scansBehind) return null;
  return (
    <p role="status" className="rounded-md bg-warning-tint px-3 py-2 text-warning">
      <strong className="font-semibold">Scanning is over 10 minutes behind.</strong> New anonymous
      pastes are held until they are scanned. Ask the site’s operator to check that its jobs run.
    </p>
  );
}
