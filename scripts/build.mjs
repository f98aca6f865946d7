import { prepareAndBuild } from './setup.mjs';

await prepareAndBuild();
