import { prepareAndBuild } from './setup.mjs';

await prepareAndBuild();
process.env.NODE_ENV = 'production';
// In this same process, so that signals reach the server. For the same reason package.json replaces
// npm's shell with `exec`, and what follows its || is for Windows, which has none.
await import('../dist/server.js');
