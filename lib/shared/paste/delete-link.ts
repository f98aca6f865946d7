import { isPasteId } from './paste-id';

export interface Deletable {
  id: string;
  deleteToken: string;
}

/** The token is in the fragment, which no server or log sees. */
export function deletePath({ id, deleteToken }: Deletable): string {
  return `/delete#${id}.${deleteToken}`;
}

/** Reads a whole delete link, or its fragment. */
export function parseDeleteLink(link: string): Deletable | null {
  const [, id = '', deleteToken = ''] = /(?:^|\/delete)#(\w+)\.([\w-]+)/.exec(link) ?? [];
  return isPasteId(id) ? { id, deleteToken } : null;
}
