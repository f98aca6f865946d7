import type { ReactNode } from 'react';
import { AttachedFile, type AttachedFileProps } from './attached-file';
import { NotText } from './file-set-view';
import { type EditedFile, isText } from './written';

/** What is shown in place of the text: an upload, or the chosen file if that is not text. */
export function coverOf(
  attached: File | null,
  current: EditedFile | null | undefined,
  props: Omit<AttachedFileProps, 'file'>,
): ReactNode {
  if (attached) return <AttachedFile file={attached} {...props} />;
  return current && !isText(current.body) && <NotText file={current} />;
}
