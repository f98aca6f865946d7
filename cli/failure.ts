export const EXIT = { failed: 1, usage: 2, missing: 3, denied: 4, unavailable: 5, credential: 6 };

/** Ends the command with a sentence for the user, and no stack. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly exit: keyof typeof EXIT = 'failed',
  ) {
    super(message);
  }
}
