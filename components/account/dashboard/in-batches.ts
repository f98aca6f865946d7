import { MAX_PASTES_PER_CALL } from '@/lib/shared/limits';

/** As many at a time as one call takes. */
export function inBatches<Item>(items: Item[]): Item[][] {
  return Array.from({ length: Math.ceil(items.length / MAX_PASTES_PER_CALL) }, (_, at) =>
    items.slice(at * MAX_PASTES_PER_CALL, (at + 1) * MAX_PASTES_PER_CALL),
  );
}
