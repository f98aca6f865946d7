import type { ReactNode } from 'react';
import type { PasteMetadata } from '@/lib/shared/api-types';
import type { EditorSettings } from '@/lib/shared/editor-settings';
import { unreachable } from '../browser/api';
import type { Content } from './content';

interface ForkRequest {
  paste: PasteMetadata;
  content: Content;
  syntax: string;
  settings: EditorSettings;
  onCancel(): void;
}

/** Resolves only once every byte is there, so a fork can never be of part of a paste. */
export async function openFork(request: ForkRequest): Promise<ReactNode> {
  const { paste, content, syntax, settings, onCancel } = request;
  const [{ Editor }, blob] = await Promise.all([
    import('../editor/editor').catch(() => Promise.reject(unreachable())),
    content.bytes(),
  ]);
  const fork = {
    id: paste.id,
    bytes: new Uint8Array(await blob.arrayBuffer()),
    charset: content.charset,
    title: content.title,
    syntax,
    encrypted: paste.encrypted,
    wasProtected: paste.burn || paste.passwordProtected || paste.visibility === 'private',
  };
  return <Editor settings={settings} fork={fork} onCancel={onCancel} />;
}
