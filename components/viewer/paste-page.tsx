'use client';

import { useState } from 'react';
import type { PastePageData } from '@/lib/shared/pages/page-data';
import { PasteScreen } from './paste-screen';
import { withPreview } from './preview-in-rows';
import { useOtherScreens } from './server-render';

/** All that a paste's address can show. The server renders it, and the browser takes it over. */
export function PastePage(data: PastePageData) {
  const [view] = useState(() => withPreview(data));
  const { settings } = data;
  const other = useOtherScreens(!('paste' in view));
  if ('paste' in view) return <PasteScreen view={view} settings={settings} />;
  if (!other) return null;
  if (view.kind === 'private') return <other.PrivateScreen settings={settings} />;
  if (view.kind === 'compare') return <other.CompareLoader siteName={settings.siteName} />;
  return <other.ProblemScreen problem={view.problem} settings={settings} />;
}
