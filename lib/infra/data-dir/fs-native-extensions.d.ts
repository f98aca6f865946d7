// Pinned to 1.5.1, which ships no types: 1.6 crashes Node 20 as it loads.
declare module 'fs-native-extensions' {
  /** Takes an exclusive lock on an open file. False when another process has it. */
  export function tryLock(descriptor: number): boolean;
}
