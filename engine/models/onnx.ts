import { isMainThread } from 'node:worker_threads';
import type * as Onnx from 'onnxruntime-node';
import { causeOf, Refusal } from '../../core/messages/refusal';

/** A worker thread has only a copy of the environment, so it cannot turn the telemetry off. */
export const canLoadOnnx = isMainThread;

let loading: Promise<typeof Onnx> | undefined;

/**
 * The only way in to ONNX Runtime. Unless told otherwise before it loads, it keeps a device id in
 * the home folder and reports to Microsoft.
 */
export function loadOnnx(): Promise<typeof Onnx> {
  if (loading) return loading;
  process.env.ORT_DISABLE_TELEMETRY = '1';
  loading = import('onnxruntime-node').catch((error: NodeJS.ErrnoException) => {
    throw process.platform === 'win32' && error.code === 'ERR_DLOPEN_FAILED'
      ? new Refusal(
          'ONNX Runtime does not load; install the latest Microsoft Visual C++ Redistributable ({0})',
          causeOf(error),
        )
      : error;
  });
  return loading;
}
