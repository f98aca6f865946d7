import { KeyRound, ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { parseFragment } from '@/lib/shared/paste/fragment';
import { Notice } from '../../ui/notice';
import { FieldForm } from '../controls/field-form';
import { setFragment } from '../../browser/use-hash';
import type { KeyFault } from './use-key';

const SAID = {
  missing: {
    title: 'This link is missing its key',
    detail:
      'The paste is encrypted, and its key is the part of the link after the #. Ask the sender for the whole link.',
  },
  wrong: {
    title: 'This link has the wrong key',
    detail:
      'The part of the link after the # may have been cut short or changed. Ask the sender for the whole link.',
  },
  unsupported: {
    title: 'This paste cannot be decrypted here',
    detail:
      'The paste is encrypted, and browsers offer decryption only to sites on HTTPS or localhost. Open the link over HTTPS, or use the pastewell command.',
  },
};

function takeKey(typed: string): void {
  setFragment({ key: parseFragment(typed.trim().split('#').at(-1) ?? '').key ?? typed.trim() });
}

interface KeyNoticeProps {
  fault: KeyFault;
  burn: boolean;
  children: ReactNode;
}

export function KeyNotice({ fault, burn, children }: KeyNoticeProps) {
  const { title, detail } = SAID[fault];
  const isFixable = fault !== 'unsupported';
  return (
    <Notice icon={isFixable ? <KeyRound /> : <ShieldAlert />} title={title}>
      <p role="alert" className="text-base text-balance text-muted">
        {detail} {burn && 'The paste has not been opened, so it can still be read.'}
      </p>
      {isFixable && <FieldForm label="Whole link, or key" action="Use key" onSubmit={takeKey} />}
      {children}
    </Notice>
  );
}
