import { useEffect, useEffectEvent, useState } from 'react';
import { SECOND } from '@/lib/shared/units/duration';

const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [2 * SECOND, 30 * SECOND];
/** The statuses of a paste that has been completed, that never will be, or that now asks to sign in. */
const SETTLED = [200, 401, 404, 410, 451];

/** Watches the page of a pending paste, less and less often. */
export function useSettled(onSettled: (status: number) => void): void {
  const [looks, setLooks] = useState(0);
  const settle = useEffectEvent(onSettled);
  useEffect(() => {
    let isWatching = true;
    async function look(): Promise<void> {
      const reply = await fetch(location.pathname, { method: 'HEAD' }).catch(() => null);
      if (!isWatching) return;
      if (reply && SETTLED.includes(reply.status)) settle(reply.status);
      else setLooks(looks + 1);
    }
    const timer = setTimeout(look, Math.min(FIRST_WAIT_MS * 1.5 ** looks, LONGEST_WAIT_MS));
    return () => {
      isWatching = false;
      clearTimeout(timer);
    };
  }, [looks]);
}

export function ReloadWhenReady() {
  useSettled(() => location.reload());
  return null;
}
