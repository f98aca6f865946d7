import { withQuery } from '../../browser/api';

export const NO_FILTERS = {
  source: '',
  actor: '',
  account: '',
  reason: '',
  restorable: '',
  banRef: '',
};

/** Named as the API names them, which also checks them. An empty one is not set. */
export type Filters = typeof NO_FILTERS;

export function filtersIn(query: Record<string, unknown>): Filters {
  const given = Object.entries(query).filter(
    ([name, value]) => Object.hasOwn(NO_FILTERS, name) && typeof value === 'string',
  );
  return { ...NO_FILTERS, ...Object.fromEntries(given) };
}

export function takedownsAddress(filters: Partial<Filters>): string {
  return withQuery('/admin/takedowns', filters);
}
