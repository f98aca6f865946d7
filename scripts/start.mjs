import { prepareAndBuild } from './setup.mjs';

await prepareAndBuild();
process.env.NODE_ENV = 'production';
// In this same process, so that signals reach the server.
await import('../dist/server.js');
