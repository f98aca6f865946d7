import type { ReactNode } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { allowedFor } from '@/lib/shared/paste/audience';
import { type Author, editorSettings, type SiteSettings } from '@/lib/shared/pages/editor-settings';
import { fetchJson, nullIf, unreachable } from '../browser/api';
import type { Content } from './content';

interface ForkRequest {
  paste: PasteMetadata;
  content: Content;
  syntax: string;
  settings: SiteSettings;
  onCancel(): void;
}

/** Resolves only once every byte is there, so a fork can never be of part of a paste. */
export async function openFork(request: ForkRequest): Promise<ReactNode> {
  const { paste, content, syntax, settings, onCancel } = request;
  const [{ Editor }, blob, author] = await Promise.all([
    import('../editor/editor').catch(() => Promise.reject(unreachable())),
    content.bytes(),
    // A failure is not taken for an anonymous visitor, whose defaults may be less private.
    fetchJson<Author>('/account').catch(nullIf('unauthenticated')),
  ]);
  const fork = {
    id: paste.id,
    bytes: new Uint8Array(await blob.arrayBuffer()),
    charset: content.charset,
    title: content.title,
    syntax,
    encrypted: paste.encrypted,
    wasProtected: !allowedFor(paste).openedByLink,
    wasPrivate: paste.visibility === 'private',
    isOnlyCopy: paste.burn,
  };
  return <Editor settings={editorSettings(settings, author)} fork={fork} onCancel={onCancel} />;
}
