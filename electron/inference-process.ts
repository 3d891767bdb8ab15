// ONNX Runtime's own process: a run blocks its thread, and a GPU driver can crash it.
import { serveInference } from '../engine/models/supervised';
import { portChannel } from './ports';

process.parentPort.once('message', ({ ports }) => serveInference(portChannel(ports[0]!)));
// Without it the process could end before its port arrives, or between runs.
setInterval(() => undefined, 2 ** 30);
