// Starting a process and loading its network would take most of a short test's time.
import { causeOf } from '../../core/messages/refusal';
import { LocalRuntime } from '../../engine/models/runtime';
import { forkWorker } from '../../engine/pool/spawn';

const runtime = new LocalRuntime();

/** It runs networks here, in sessions that all tests share, and starts a real worker for anything else. */
export function quickWorker(flags) {
  const [hearers, mourners] = [[], []];
  let child;
  let isClosed = false;
  const tell = (message) => isClosed || hearers.forEach((hear) => hear(message));
  const mourn = () => mourners.splice(0).forEach((told) => told());
  function start() {
    child = forkWorker(flags);
    child.onMessage(tell);
    child.onClose(mourn);
    return child;
  }
  async function run({ i, a: [, request] }) {
    await new Promise(setImmediate);
    const answer = await runtime.run(structuredClone(request)).then(
      (results) => ({ r: structuredClone(results) }),
      (error) => ({ e: { cause: causeOf(error) } }),
    );
    tell({ t: 's', i, ...answer });
  }
  return {
    post(message) {
      const isRun = message.m === 'perform' && message.a[0] === 'run';
      if (isRun && message.a[1].device === 'cpu') void run(message);
      else if (!isClosed) (child ?? start()).post(message);
    },
    onMessage: (listener) => hearers.push(listener),
    onClose: (listener) => mourners.push(listener),
    close() {
      isClosed = true;
      if (child) child.close();
      else setImmediate(mourn);
    },
  };
}
