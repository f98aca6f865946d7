/** The frame in which diagrams are drawn. */
export const SANDBOX_PATH = '/api/sandbox';
