/** It must not advise a reload, which would lose a view-limited paste. */
export const NOT_LOADED = 'Part of this page did not load. Check your connection and try again.';

/** How `import()` fails: for a script, for a style sheet, and in a worker. */
export const isNotLoaded = ({ name, code }: Error & { code?: unknown }) =>
  name === 'ChunkLoadError' || code === 'CSS_CHUNK_LOAD_FAILED' || name === 'NetworkError';

export const messageOf = (error: Error) => (isNotLoaded(error) ? NOT_LOADED : error.message);
