import { Flame, LockKeyhole } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { isPastewellError } from '@/lib/shared/errors';
import { allowedFor } from '@/lib/shared/paste/audience';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import type { ShownProblem } from '../../ui/problem-notice';
import type { AnyContent } from '../content';
import { FieldForm } from '../controls/field-form';
import { failureMessage } from '../failure-message';
import { hasCode } from '../../browser/api';
import { KeyNotice } from './key-notice';
import { isSingleFile, openSealed } from './open-sealed';
import type { Credentials } from './read-paste';
import { sealedHeading } from './sealed-heading';
import { useKey } from './use-key';

interface SealedPromptProps {
  paste: PasteMetadata;
  asMaker?: Credentials['asMaker'];
  isMine: boolean;
  /** `paste` has the views that are used by then. */
  onOpened(content: AnyContent, password: string | null, paste: PasteMetadata): void;
  onGone(problem: ShownProblem): void;
}

function explanation(paste: PasteMetadata): string {
  const { burn, maxViews = 1, passwordProtected, encrypted, mine, visibility } = paste;
  if (burn && maxViews > 1) {
    const safety = passwordProtected ? ' A wrong password uses none.' : '';
    return `Opening it uses one view. After the last, it is erased from the server.${safety}`;
  }
  if (burn) {
    const safety = passwordProtected ? ' A wrong password does not erase it.' : '';
    return `Opening it erases it from the server, and the link stops working for everyone.${safety}`;
  }
  if (passwordProtected && mine) return 'You gave it a password when you made it.';
  if (passwordProtected) return 'Ask the person who sent you the link for the password.';
  if (encrypted) return 'It is decrypted here, in your browser.';
  if (visibility === 'private') return 'Only its owner can read it.';
  return `Only ${allowedFor(paste).needsAccount ? 'members of this site' : 'you'} can read it.`;
}

export function SealedPrompt({ paste, asMaker, isMine, onOpened, onGone }: SealedPromptProps) {
  const { maxViews = 1 } = paste;
  const { key, state } = useKey(paste);
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string | null>(null);
  // A held file has no link, so opening it fetches all of it.
  const isHeldFile = asMaker !== undefined && !paste.encrypted && isSingleFile(paste);
  // Link scanners run scripts, so nothing but a click may open a burn paste.
  const opensByItself = allowedFor(paste).opensFreely && !isHeldFile;

  function refused(error: unknown): void {
    if (
      isPastewellError(error) &&
      (error.facts.reason || hasCode(error, 'gone', 'not_found', 'unauthenticated'))
    ) {
      const { reason, superseded } = error.facts;
      return onGone({ code: error.code, detail: error.message, reason, superseded });
    }
    const isWrong = hasCode(error, 'wrong_password');
    setFailure(isWrong ? 'That password is wrong. Try again.' : failureMessage(error));
    setBusy(false);
  }

  const open = (password: string | null) =>
    void openSealed(paste, { password, key, asMaker }).then(
      ({ viewsLeft = 0, ...content }) =>
        onOpened(
          content,
          password,
          paste.burn ? { ...paste, viewsUsed: maxViews - viewsLeft } : paste,
        ),
      refused,
    );

  function submit(password: string | null): void {
    if (isBusy) return;
    setBusy(true);
    setFailure(null);
    open(password);
  }

  const openNow = useEffectEvent(() => open(null));
  useEffect(() => {
    if (opensByItself && state === 'ready') openNow();
  }, [opensByItself, state]);

  const warning = paste.burn && isMine && (
    <p className="text-warning">
      You made this paste. If you open it,{' '}
      {maxViews > 1 ? 'its readers have one view fewer.' : 'the person you sent it to cannot.'}
    </p>
  );
  if (state !== 'checking' && state !== 'ready') {
    return (
      <KeyNotice fault={state} burn={paste.burn}>
        {warning}
      </KeyNotice>
    );
  }

  const action =
    paste.burn && maxViews === 1 ? 'Open and erase' : opensByItself ? 'Try again' : 'Open';
  const controls = { disabled: state !== 'ready', 'aria-busy': isBusy };
  return (
    <Notice icon={paste.burn ? <Flame /> : <LockKeyhole />} title={sealedHeading(paste)}>
      <p className="text-base text-balance text-muted">{explanation(paste)}</p>
      {paste.passwordProtected ? (
        <FieldForm
          label="Password"
          type="password"
          action={action}
          failure={failure}
          onSubmit={submit}
          {...controls}
        />
      ) : (
        <>
          {(!opensByItself || failure) && (
            <Button variant="primary" className="mt-2" onClick={() => submit(null)} {...controls}>
              {action}
            </Button>
          )}
          <p role="alert" className="text-danger empty:hidden">
            {failure}
          </p>
        </>
      )}
      <noscript>
        <p className="text-warning">To open it, turn on JavaScript or use the pastewell command.</p>
      </noscript>
      {warning}
    </Notice>
  );
}
