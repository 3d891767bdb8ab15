// PDFium, which is Chromium's reader of PDFs, as WebAssembly. Its API is C's, so objects are addresses.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { WrappedPdfiumModule } from '@embedpdf/pdfium';
import { UNPACKED_ROOT } from '../paths';

/** Each view is replaced when the memory grows, so none may be kept over a call. */
interface Memory {
  readonly HEAPU8: Uint8Array;
  readonly HEAP32: Int32Array;
  readonly HEAPF32: Float32Array;
  readonly HEAPF64: Float64Array;
  readonly wasmExports: { malloc(bytes: number): number; free(address: number): void };
  addFunction(callback: (...values: number[]) => number, signature: string): number;
  removeFunction(address: number): void;
}

export type Pdfium = Omit<WrappedPdfiumModule, 'pdfium'> & {
  readonly memory: Memory;
  /** Gives a call room for `count` results, and returns them. They are 0 if it writes none. */
  results(
    view: 'HEAP32' | 'HEAPF32' | 'HEAPF64',
    count: number,
    call: (room: number) => unknown,
  ): number[];
};

const ROOM_BYTES = 64;

async function start(): Promise<Pdfium> {
  const { init } = await import('@embedpdf/pdfium');
  const library = await init({
    wasmBinary: await readFile(join(UNPACKED_ROOT, 'dist', 'pdfium.wasm')),
  });
  library.PDFiumExt_Init();
  const memory = library.pdfium as unknown as Memory;
  const room = memory.wasmExports.malloc(ROOM_BYTES);
  return {
    ...library,
    memory,
    results(view, count, call) {
      memory.HEAPU8.fill(0, room, room + ROOM_BYTES);
      call(room);
      const first = room / memory[view].BYTES_PER_ELEMENT;
      return Array.from(memory[view].subarray(first, first + count));
    },
  };
}

let loading: Promise<Pdfium> | undefined;

export const loadPdfium = (): Promise<Pdfium> => (loading ??= start());

/** For after a crash inside it, which leaves its memory in no known state. */
export function discardPdfium(): void {
  loading = undefined;
}
