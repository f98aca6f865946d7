import { useState } from 'react';
import type { AnyContent, Content } from './content';
import { failureMessage } from './failure-message';
import { useWork } from './use-work';

const loadEncodings = () => import('./encodings');

/** The whole paste, of which the text may be one file, and the way to replace it. */
export type Opening = [AnyContent, (recoded: AnyContent) => void];

/** The choice of encoding, or null for UTF-8 that reads cleanly. `say` is told of a failure. */
export function useEncoding(
  [paste, replace]: Opening,
  content: Content,
  isDamaged: boolean,
  say: (text: string) => void,
) {
  const isInDoubt = content.charset !== 'utf-8' || isDamaged || content.isRecoded === true;
  const { value: encodings } = useWork(loadEncodings, isInDoubt);
  const [wanted, setWanted] = useState<string | null>(null);
  if (!isInDoubt) return null;
  return {
    charset: wanted ?? content.charset,
    Options: encodings?.EncodingOptions,
    change(charset: string) {
      setWanted(charset);
      encodings?.recode(paste, content, charset).then(replace, (error: unknown) => {
        setWanted(null);
        say(failureMessage(error));
      });
    },
  };
}

export type Encoding = ReturnType<typeof useEncoding>;
