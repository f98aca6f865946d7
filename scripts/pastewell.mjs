#!/usr/bin/env node
import fs from 'node:fs';
import path from 'node:path';
import { root } from './run.mjs';
import { prepareAndBuild } from './setup.mjs';

// A stale build is left alone: a server may be running from it.
if (!fs.existsSync(path.join(root, 'dist/cli.js'))) await prepareAndBuild();
await import('../dist/cli.js');
