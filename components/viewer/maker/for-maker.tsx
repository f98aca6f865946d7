import { type ReactNode, useState } from 'react';
import { findMyPaste } from '../../browser/my-pastes';
import { maybeSignedIn } from '../../browser/session-hint';
import { idInAddress } from '../address';
import { useWork } from '../use-work';
import type { MakerRequest } from './maker-screen';

/**
 * The page of a held or taken-down paste is the same for everyone. In a browser that may have made
 * the paste, this replaces it with what the API tells its maker.
 */
export function ForMaker({ children, ...request }: MakerRequest & { children: ReactNode }) {
  const [ask] = useState(() => async () => {
    if (!findMyPaste(idInAddress()) && !maybeSignedIn()) return null;
    return (await import('./maker-screen')).makerScreen(request);
  });
  return useWork(ask).value ?? children;
}
