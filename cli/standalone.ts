// The client alone, bundled into the one file that a site offers.
import { clientProgram, run } from './run';

void run(clientProgram());
