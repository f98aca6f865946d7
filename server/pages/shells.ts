// Makes the HTML of a page from its data, by filling a shell that Next rendered with none.
import { randomUUID } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { LRUCache } from 'lru-cache';
import { logoTags } from '@/lib/http/logo-head';
import { SHELL_QUERY } from '@/lib/http/page-gate';
import type { Config } from '@/lib/infra/config/config';
import { installedFile } from '@/lib/infra/installed-file';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import type { EmbedView } from '@/lib/shared/pages/embed';
import { DATA_ID, type PastePageData } from '@/lib/shared/pages/page-data';
import { embedShell, embedWorkerUrl } from './embed-shell';
import { markSlots } from './mark-slots';
import type { Rendered } from './screens';
import { scriptJson } from './script-json';
import { slot, Template } from './template';
import { textFirst } from './text-first';

type Screens = typeof import('./screens');

/** More than there are kinds of problem. */
const MOST_PREPARED = 64;

/** A page that lacks only its nonce. */
export type Draft = (nonce: string, gzipped: boolean) => Buffer;

export interface Shells {
  pastePage(data: PastePageData): Draft;
  frontPage(settings: EditorSettings): Draft;
  embed(view: EmbedView): Draft;
}

const scriptTag = (script: string | undefined, nonce: string) =>
  script ? `<script nonce="${nonce}">${script}</script>` : '';

function withData({ head, script, screen, props }: Rendered, nonce: string) {
  const block = `<script type="application/json" id="${DATA_ID}" nonce="${nonce}">${scriptJson(props)}</script>`;
  return { head: head + scriptTag(script, nonce), screen: screen + block };
}

async function fillShells(
  html: Record<'viewer' | 'editor', string>,
  { development, logo }: Config,
): Promise<Shells> {
  const [screens, workerUrl] = await Promise.all([importScreens(), embedWorkerUrl()]);
  const siteTags = logoTags(logo, slot('nonce'));
  const marked = markSlots(html.viewer, siteTags);
  const viewer = new Template(marked.whole);
  const editor = new Template(markSlots(html.editor, siteTags).whole);
  const embed = embedShell(marked.links);
  const forText = development ? () => viewer : textFirst(marked);
  const prepared = new LRUCache<string, Template>({ max: MOST_PREPARED });

  /** For a page that many visitors get, which holds no text of any user's. */
  function once<Data extends object>(
    shell: Template,
    render: (data: Data) => Rendered,
    data: Data,
  ) {
    const key = JSON.stringify(data);
    const template = prepared.get(key) ?? shell.with(withData(render(data), slot('nonce')));
    prepared.set(key, template);
    return template;
  }

  const draftOf =
    (shell: Template, rendered: Rendered): Draft =>
    (nonce, gzipped) =>
      shell.fill({ ...withData(rendered, nonce), nonce }, gzipped);

  return {
    pastePage(data) {
      if (!('paste' in data.view)) {
        const template = once(viewer, screens.viewer, data);
        return (nonce, gzipped) => template.fill({ nonce }, gzipped);
      }
      const rendered = screens.viewer(data);
      // Any page but a text's needs its scripts as soon as it can have them.
      return draftOf(data.view.kind === 'text' ? forText(rendered.names) : viewer, rendered);
    },
    frontPage(settings) {
      const formKey = randomUUID();
      if (settings.username === null) {
        const template = once(editor, screens.editor, { settings, formKey: slot('formKey') });
        return (nonce, gzipped) => template.fill({ nonce, formKey }, gzipped);
      }
      return draftOf(editor, screens.editor({ settings, formKey }));
    },
    embed(view) {
      const { head, screen, script } = screens.embed(view, workerUrl);
      const theme = view.options.theme ?? 'system';
      return (nonce, gzipped) =>
        embed.fill({ theme, head, screen: screen + scriptTag(script, nonce) }, gzipped);
    },
  };
}

async function importScreens(): Promise<Screens> {
  const file = installedFile('dist/screens.js');
  // In development the file changes while the server runs.
  return import(`${pathToFileURL(file).href}?${(await stat(file)).mtimeMs}`) as Promise<Screens>;
}

async function fromBuild(config: Config): Promise<Shells> {
  const read = (name: string) => readFile(installedFile(`.next/server/app/${name}.html`), 'utf8');
  const html = { viewer: await read('viewer'), editor: await read('index') };
  return fillShells(html, config);
}

async function fromDevServer(config: Config): Promise<Shells> {
  const ask = async (path: string) =>
    (await fetch(`${config.siteUrl}${path}${SHELL_QUERY}`)).text();
  const html = { viewer: await ask('/viewer'), editor: await ask('/') };
  return fillShells(html, config);
}

let built: Promise<Shells> | undefined;

export function loadShells(config: Config): Promise<Shells> {
  return config.development ? fromDevServer(config) : (built ??= fromBuild(config));
}
