import { copyText } from '../../browser/copy-text';

/** A browser that asks before it lets a page copy must not hold up the link. */
const COPY_WAIT_MS = 1000;

export interface PendingCopy {
  /** True only once the link is on the clipboard. */
  finish(link: string): Promise<boolean>;
  /** Leaves the clipboard as it was. */
  cancel(): void;
}

/** For a paste whose author gets no link. */
export const NO_COPY: PendingCopy = { finish: async () => false, cancel() {} };

/** Call it during the click or key press that saves, when the browser allows a copy. */
export function startCopy(): PendingCopy {
  let give: (link: string) => void;
  let refuse: (reason: Error) => void;
  const link = new Promise<string>((resolve, reject) => ([give, refuse] = [resolve, reject]));
  const copied = copyText(link).catch(() => false);
  return {
    finish(ready) {
      give(ready);
      const late = new Promise<boolean>((resolve) => setTimeout(resolve, COPY_WAIT_MS, false));
      return Promise.race([copied, late]);
    },
    cancel: () => refuse(new Error('The paste was not saved.')),
  };
}
