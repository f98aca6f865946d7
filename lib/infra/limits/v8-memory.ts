import v8 from 'node:v8';

/** A quarter of the default, which a busy thread fills whatever it needs. */
export const WORKER_HEAP = { maxYoungGenerationSizeMb: 12 };

/** These flags apply to every thread, so call this before the database is opened. */
export function limitV8Memory(): void {
  // Optimising the WebAssembly of the database and the scanner takes 70 MB, and saves no CPU per paste.
  v8.setFlagsFromString('--no-wasm-dynamic-tiering');
  v8.setFlagsFromString('--no-wasm-tier-up');
  // A heap would otherwise grow to as much as four times its live size between collections.
  v8.setFlagsFromString('--heap-growing-percent=50');
}
