import type { PasteMetadata } from '@/lib/shared/api/api-types';

/** Of a view-limited paste that this page has opened, as they stood just then. */
export const viewsLeftOf = ({ maxViews = 1, viewsUsed = maxViews }: PasteMetadata) =>
  maxViews - viewsUsed;
