import { useEffect, useState } from 'react';
import { ProblemNotice } from '../ui/problem-notice';
import type { Deletion } from './delete-paste';
import { lookUp } from './look-up';
import { type SharedPaste, SharePage } from './share-page';

/** The share page after a reload or Back, when its paste may have been read or have expired. */
export function SharedAgain(props: SharedPaste & { siteName: string }) {
  const { paste, siteName } = props;
  const [gone, setGone] = useState<Deletion | null>(null);
  useEffect(() => {
    lookUp(paste).then(
      (found) => 'detail' in found && setGone(found),
      // The link is worth showing even when the server cannot be asked.
      () => {},
    );
  }, [paste]);
  return gone ? <ProblemNotice siteName={siteName} problem={gone} /> : <SharePage {...props} />;
}
