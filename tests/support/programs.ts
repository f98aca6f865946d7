import { findProgram } from '../../scripts/stack/programs.mjs';

export { findProgram };

/** A developer's machine may lack something, and is told what is skipped. CI may not. */
export function available(what, present) {
  if (present) return true;
  if (process.env.CI) throw new Error(`CI needs ${what}, and it is missing.`);
  console.warn(`Skipping the tests that need ${what}.`);
  return false;
}

export const has = (program) => available(program, findProgram(program));
