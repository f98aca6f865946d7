// `pastewell request`: request links, for their owner.
import fs from 'node:fs';
import type { OwnRequest, RequestList } from '@/lib/shared/api/requests';
import { MAX_OPEN_REQUESTS, REQUESTS_KEPT } from '@/lib/shared/limits';
import { countOf, formatCount } from '@/lib/shared/units/count';
import { describeFromNow } from '@/lib/shared/units/from-now';
import { formatSize } from '@/lib/shared/units/size';
import { Failure } from '../failure';
import { locateRequest } from './link';
import { pagesOf } from './paging';
import { jsonBody, Site, type SiteOptions } from './site';
import { columns, showTime, tabbed } from './table';
import { printableJson, printableLine, say } from './terminal';

export interface RequestFlags extends SiteOptions {
  title?: string;
  note?: string;
  expires?: string;
  maxUses?: number;
  maxBytes?: number;
  list?: boolean;
  close?: string;
}

function describeTerms({ maxUses, maxBytes, expiresAt }: OwnRequest): string {
  const ending =
    expiresAt === null
      ? 'never expires'
      : `expires ${describeFromNow(Date.parse(expiresAt) - Date.now())}`;
  return `It takes ${countOf(maxUses, 'paste')} of up to ${formatSize(maxBytes)}, and ${ending}.`;
}

async function make(title: string, flags: RequestFlags): Promise<void> {
  const { note, expires, maxUses, maxBytes } = flags;
  const site = Site.chosen(flags);
  site.requireLogin('A request link');
  const made = await site.json<OwnRequest>('url', 'requests', {
    method: 'POST',
    ...jsonBody({ title, note, expires, maxUses, maxBytes }),
    once: true,
  });
  if (flags.json) return console.log(printableJson(made));
  console.log(printableLine(made.url));
  say(`${describeTerms(made)} To see what arrives, run: pastewell list --request`);
}

async function listLinks(flags: RequestFlags): Promise<void> {
  const site = Site.chosen(flags);
  site.requireLogin('Listing request links');
  const pages = await pagesOf<RequestList>(site, 'requests', MAX_OPEN_REQUESTS + REQUESTS_KEPT);
  const links = pages.flatMap(({ items }) => items);
  if (flags.json) return console.log(printableJson(links));
  if (links.length === 0) return say(`You have no request links at ${site.origin}.`);

  const rows = links.map(({ url, state, uses, maxUses, expiresAt, title }) => {
    const used = `${formatCount(uses)} of ${formatCount(maxUses)}`;
    return [url, state, used, showTime(expiresAt), title];
  });
  const heading = ['LINK', 'STATE', 'USED', 'EXPIRES', 'TITLE'];
  console.log((process.stdout.isTTY ? columns(heading, rows) : rows.map(tabbed)).join('\n'));
}

async function close(link: string, flags: RequestFlags): Promise<void> {
  const { site, id } = locateRequest(link, flags);
  site.requireLogin('Closing a request link');
  await site.send(`requests/${id}`, { method: 'DELETE' });
  say(`Closed ${id}. What has arrived stays in your inbox.`);
}

export async function request(argument: string | undefined, flags: RequestFlags): Promise<void> {
  if (argument !== undefined && (flags.title ?? flags.list ?? flags.close) !== undefined)
    throw new Failure('Give only one of a title, --title, --list and --close.', 'usage');
  if (flags.list) return listLinks(flags);
  if (flags.close !== undefined) return close(flags.close, flags);
  // These are commands of their own elsewhere, and would be odd titles.
  if (argument === 'list' || argument === 'close')
    throw new Failure(
      `Write --${argument}, or for a link with that title, --title ${argument}.`,
      'usage',
    );

  const title = argument ?? flags.title;
  if (title?.trim()) return make(title, flags);
  const forFolder = fs.existsSync('request') ? ' To paste the folder, write ./request' : '';
  throw new Failure(
    `Say what you are asking for, as in: pastewell request 'Your build log'.${forFolder}`,
    'usage',
  );
}
