import { useMemo, useState } from 'react';
import type { PasteFile } from '@/lib/shared/files/zip';
import { type Decrypted, inParts } from './decrypt';
import { FileChoice } from './file-choice';
import { InertText, InertTitle } from './inert-text';
import { Pager } from './pager';
import { DecryptedPicture } from './picture';

/** Its author alone said that a file is binary, so one that is no image is shown as text too. */
function Contents({ bytes, charset, imageType }: PasteFile) {
  const [part, turnTo] = useState(1);
  const isImage = imageType !== null && charset === null;
  const parts = useMemo(
    () => (isImage ? [] : inParts(bytes, charset ?? 'utf-8')),
    [isImage, bytes, charset],
  );
  return (
    <>
      {parts.length > 1 && <Pager part={part} parts={parts.length} turnTo={turnTo} />}
      {isImage ? (
        <DecryptedPicture bytes={bytes} type={imageType} />
      ) : (
        <InertText key={part}>{parts[part - 1] ?? ''}</InertText>
      )}
      <p role="status" className="text-[13px] text-muted">
        {parts.length > 1 && `Part ${part} of ${parts.length}. `}
        Decrypted in this browser. Your preview is recorded under your name.
      </p>
    </>
  );
}

export function Plaintext({ title, files }: Decrypted) {
  const [file, choose] = useState(1);
  const listed = files.map(({ name, bytes }) => ({ name, size: bytes.length }));
  const chosen = files[file - 1];
  return (
    <>
      {title && <InertTitle>{title}</InertTitle>}
      {files.length > 1 && <FileChoice files={listed} file={file} choose={choose} />}
      {chosen && <Contents key={file} {...chosen} />}
    </>
  );
}
