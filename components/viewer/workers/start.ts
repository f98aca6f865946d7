// The bundler finds workers by this exact form. The test of `window` keeps them, and with them
// several megabytes of grammars, out of the server's bundle.
export function startWorker(name: 'sheet' | 'find' | 'problems' | 'colour'): Worker {
  if (typeof window === 'undefined') {
    throw new Error('Workers run only in the browser.');
  } else {
    switch (name) {
      case 'sheet':
        return new Worker(new URL('../text/sheet.worker.ts', import.meta.url));
      case 'find':
        return new Worker(new URL('../find/find.worker.ts', import.meta.url));
      case 'problems':
        return new Worker(new URL('../problems/problems.worker.ts', import.meta.url));
      case 'colour':
        return new Worker(new URL('../colour/colour.worker.ts', import.meta.url));
    }
  }
}
