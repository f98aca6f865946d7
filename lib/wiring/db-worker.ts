import { runDatabaseWorker } from '@/lib/infra/db/embedded/worker';
import { createDatabase } from './database';

runDatabaseWorker(createDatabase);
