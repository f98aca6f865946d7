import type { EditorSettings } from '@/lib/shared/pages/editor-settings';

const SAVE = { button: 'Save', verb: 'save', doing: 'Saving', done: 'saved' };
const SEND = { button: 'Send', verb: 'send', doing: 'Sending', done: 'sent' };

export type SaveWords = typeof SAVE;

/** One's own paste is saved, and one for a request link is sent. */
export const saveWords = ({ request }: Pick<EditorSettings, 'request'>) => (request ? SEND : SAVE);
