'use client';

import { useEffect, useState } from 'react';
import { SECOND } from '@/lib/shared/duration';

const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [2 * SECOND, 30 * SECOND];
/** The statuses of a paste that has been completed, or that never will be. */
const SETTLED = [200, 404, 410, 451];

/** Watches the page of a pending paste, less and less often. */
export function ReloadWhenReady() {
  const [looks, setLooks] = useState(0);
  useEffect(() => {
    async function look(): Promise<void> {
      const reply = await fetch(location.pathname, { method: 'HEAD' }).catch(() => null);
      if (reply && SETTLED.includes(reply.status)) location.reload();
      else setLooks(looks + 1);
    }
    const timer = setTimeout(look, Math.min(FIRST_WAIT_MS * 1.5 ** looks, LONGEST_WAIT_MS));
    return () => clearTimeout(timer);
  }, [looks]);
  return null;
}
