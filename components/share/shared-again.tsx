import { LockKeyhole } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Notice } from '../ui/notice';
import { ProblemNotice } from '../ui/problem-notice';
import { signInAddress } from '../ui/sign-in-address';
import { TextLink } from '../ui/text';
import { TopBar } from '../ui/top-bar';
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

/** In its place, for whoever presses Back after the paste's owner has signed out. */
export function HiddenLink({ siteName }: { siteName: string }) {
  return (
    <>
      <TopBar siteName={siteName} />
      <Notice icon={<LockKeyhole />} title="The link is hidden">
        <p className="text-base text-balance text-muted">
          The account that saved this paste is no longer signed in. If it is yours,{' '}
          <TextLink href={signInAddress('/dashboard')} target="_blank">
            sign in from a new tab
          </TextLink>
          , then reload this page.
        </p>
      </Notice>
    </>
  );
}
