import type { EditorSettings } from '@/lib/shared/pages/editor-settings';

const SAVE = {
  button: 'Save',
  verb: 'save',
  doing: 'Saving',
  done: 'saved',
  ifTooLarge: 'Shorten it, or split it.',
};
const SEND = {
  button: 'Send',
  verb: 'send',
  doing: 'Sending',
  done: 'sent',
  // Most request links can be used once, so the second half could not follow.
  ifTooLarge: 'Shorten it, or send it as a ZIP file.',
};

export type SaveWords = typeof SAVE;

/** One's own paste is saved, and one for a request link is sent. */
export const saveWords = ({ request }: Pick<EditorSettings, 'request'>) => (request ? SEND : SAVE);
