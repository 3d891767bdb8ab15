// A child of the engine. A network's run or a long job blocks its thread, and a GPU driver can crash it.
import { constants, getPriority, setPriority } from 'node:os';
import { serveEngine } from '../../engine/jobs/serve';
import { portChannel } from './ports';

// The window comes first. Threads inherit this, so it is set before the runtime starts any.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

process.parentPort.once('message', ({ ports }) => serveEngine(portChannel(ports[0]!)));
// Without it the process could end before its port arrives, or between runs.
setInterval(() => undefined, 2 ** 30);
