import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { hasServices } from '@/lib/services';

/** Loads the built file, so that native modules and the database stay out of Next's bundles. */
export async function bootUnderNext(): Promise<void> {
  if (hasServices()) return;
  const built = pathToFileURL(path.resolve(/* turbopackIgnore: true */ 'dist/boot.js')).href;
  const { bootOrExit }: typeof import('./boot') = await import(/* turbopackIgnore: true */ built);
  await bootOrExit();
}
