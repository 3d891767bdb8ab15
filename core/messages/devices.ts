import { phrase } from './phrase';

/** Each device as a window names it. */
export const DEVICE_NAMES = {
  cpu: phrase('Processor (CPU)'),
  webgpu: phrase('Graphics card (WebGPU)'),
  cuda: phrase('NVIDIA graphics card (CUDA)'),
  dml: phrase('Graphics card (DirectML)'),
  coreml: phrase('Apple silicon (Core ML)'),
};
