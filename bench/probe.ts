// Preloaded into the command. At exit it reports what the process used, on descriptor 3.
import { writeSync } from 'node:fs';
import { loadOnnx } from '../engine/models/onnx';

type Sessions = { prototype: { run: (...call: unknown[]) => Promise<unknown> } };
let inRun = 0;

void loadOnnx().then(({ InferenceSession }) => {
  const sessions = (InferenceSession as unknown as Sessions).prototype;
  const { run } = sessions;
  sessions.run = async function (...call) {
    const began = performance.now();
    const results = await run.apply(this, call);
    inRun += (performance.now() - began) / 1000;
    return results;
  };
});

process.on('exit', () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  writeSync(
    3,
    JSON.stringify({
      cpu: (userCPUTime + systemCPUTime) / 1e6,
      inRun,
      peakMegabytes: maxRSS / 1024,
    }),
  );
});
