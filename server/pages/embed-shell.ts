// An embed has the viewer's style sheets and none of its scripts, so it needs no shell from Next.
import { readdir } from 'node:fs/promises';
import { installedFile } from '@/lib/infra/installed-file';
import { slot, Template } from './template';

/** `links` are the tags of the style sheets. */
export const embedShell = (links: string) =>
  new Template(
    [
      `<!DOCTYPE html><html lang="en" data-theme="${slot('theme')}"><head><meta charset="utf-8">`,
      '<meta name="viewport" content="width=device-width, initial-scale=1">',
      `<link rel="icon" href="data:,">${links}${slot('head')}</head>`,
      `<body class="bg-page font-sans text-ink antialiased">${slot('screen')}</body></html>`,
    ].join(''),
  );

/** `bundleEmbedWorker` builds it, under a name that changes with its contents. */
export async function embedWorkerUrl(): Promise<string> {
  const names = await readdir(installedFile('.next/static/embed'));
  const name = names.find((each) => each.startsWith('worker-'));
  if (!name) throw new Error('The build has no worker for embeds.');
  return `/_next/static/embed/${name}`;
}
