// A worker's task: one page, from its file to its characters.
import { basename, dirname } from 'node:path';
import { phrase } from '../../core/messages/phrase';
import { Refusal } from '../../core/messages/refusal';
import { FRAME_WIDTH, type Networks } from '../../core/scans/networks';
import type { ScannedPage } from '../../core/scans/page';
import { FULL, type Raster } from '../../core/scans/raster';
import { readPage } from '../../core/scans/read-page';
import { DeviceFailure, type Device, type Runtime } from '../models/runtime';
import type { Normalisation, OcrModel } from './ocr-model';
import { readPicture, type PageRef } from './scan-files';

export type Part = 'detector' | 'recogniser';

export interface PageOrder {
  readonly page: PageRef;
  readonly model: OcrModel;
  /** The SHA-256 of each network, by which a worker keeps its session. */
  readonly hashes: Readonly<Record<Part, string>>;
  readonly device: Device;
}

/** Black ink on white paper, in three channels. */
function pixelsOf({ values }: Raster, { mean, std }: Normalisation): Float32Array {
  const pixels = new Float32Array(3 * values.length);
  for (let channel = 0; channel < 3; channel++) {
    const [white, step] = [(1 - mean[channel]!) / std[channel]!, 1 / FULL / std[channel]!];
    for (let at = 0; at < values.length; at++)
      pixels[channel * values.length + at] = white - step * values[at]!;
  }
  return pixels;
}

function networksOf({ model, hashes, device }: PageOrder, runtime: Runtime): Networks {
  const run = async (part: Part, ink: Raster, size: number): Promise<Float32Array> => {
    const x = { data: pixelsOf(ink, model.normalisation[part]), shape: [3, ink.height, ink.width] };
    const [results] = await runtime.run({
      folder: dirname(model[part]),
      file: { name: basename(model[part]), sha256: hashes[part] },
      device,
      batches: [[{ length: 1, inputs: { x } }]],
    });
    const answer = Object.values(results!)[0]!;
    if (answer.length !== size)
      throw new Refusal('{0}: the network does not fit its list of characters', model[part]);
    if (device !== 'cpu' && answer.some(Number.isNaN))
      throw new DeviceFailure(phrase('its answers are not numbers'));
    return answer;
  };
  return {
    characters: model.characters,
    async detect(ink) {
      const chances = await run('detector', ink, ink.values.length);
      return { ...ink, values: ink.values.map((_, at) => FULL * chances[at]! + 0.5) };
    },
    recognise: (line) =>
      run('recogniser', line, (line.width / FRAME_WIDTH) * (model.characters.length + 2)),
  };
}

export const recognisePage = async (order: PageOrder, runtime: Runtime): Promise<ScannedPage> =>
  readPage(await readPicture(order.page), order.page.number, networksOf(order, runtime));
