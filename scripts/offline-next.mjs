// Next's development server asks the npm registry for its latest version, and no setting stops it.
const realFetch = globalThis.fetch;

globalThis.fetch = (input, init) =>
  String(input).endsWith('/-/package/next/dist-tags')
    ? Promise.reject(new Error('Version checks are off.'))
    : realFetch(input, init);
