// The actions in the audit record, and what the moderators' pages call each.

/** Their subject is a user's id, or `invites` for an invitation that nobody has used yet. */
export const ACCOUNT_ACTION_NAMES = {
  ban: 'Account banned',
  unban: 'Account ban lifted',
  role: 'Role changed',
  reset_link: 'Password reset link made',
  password_reset: 'Password reset',
  invite: 'Invitation made',
  invite_used: 'Invitation used',
};

const ACTION_NAMES = new Map(
  Object.entries({
    ...ACCOUNT_ACTION_NAMES,
    takedown: 'Taken down',
    restore: 'Restored',
    unexpired: 'Expiry undone',
    dismiss: 'Reports dismissed',
    view: 'Previewed',
    'ban-address': 'IP address banned',
    'unban-address': 'IP address ban lifted',
    'block-hash': 'Hash blocked',
    'unblock-hash': 'Hash unblocked',
    purge: 'CDN purge sent',
    'purge-confirmed': 'CDN purge confirmed',
    'purge-failed': 'CDN purge failed',
    erase: 'Erasure ordered',
    erased: 'Content erased',
  }),
);

export function actionName(action: string): string {
  return ACTION_NAMES.get(action) ?? action;
}
