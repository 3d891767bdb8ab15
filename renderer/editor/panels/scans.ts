import { engine } from '../../shell/engine';

export interface Scans {
  readonly count: number;
  draw(page: number, canvas: HTMLCanvasElement): Promise<void>;
  close(): void;
}

const WIDTH = 1600;
const FIRST_READ = 2 ** 16;

function images(book: number, count: number): Scans {
  return {
    count,
    async draw(page, canvas) {
      const bitmap = await createImageBitmap(
        new Blob([(await engine.readScan(book, page, 0, null))!.bytes as Uint8Array<ArrayBuffer>]),
      );
      Object.assign(canvas, { width: bitmap.width, height: bitmap.height })
        .getContext('2d')!
        .drawImage(bitmap, 0, 0);
      bitmap.close();
    },
    close: () => undefined,
  };
}

async function pdf(book: number): Promise<Scans> {
  const [library, { default: worker }, first] = await Promise.all([
    import('pdfjs-dist/legacy/build/pdf.mjs'),
    import('pdfjs-dist/legacy/build/pdf.worker.min.mjs?url'),
    engine.readScan(book, 0, 0, FIRST_READ),
  ]);
  library.GlobalWorkerOptions.workerPort ??= new Worker(worker, { type: 'module' });
  const range = new library.PDFDataRangeTransport(first!.size, first!.bytes);
  range.requestDataRange = (start, end) =>
    void engine
      .readScan(book, 0, start, end - start)
      .then((read) => range.onDataRange(start, read!.bytes));
  const file = await library.getDocument({ range, disableAutoFetch: true, isEvalSupported: false })
    .promise;
  return {
    count: file.numPages,
    async draw(nth, canvas) {
      const page = await file.getPage(nth + 1);
      const viewport = page.getViewport({ scale: WIDTH / page.getViewport({ scale: 1 }).width });
      await page.render({
        canvasContext: Object.assign(canvas, {
          width: viewport.width,
          height: viewport.height,
        }).getContext('2d')!,
        viewport,
      }).promise;
    },
    close: () => void file.destroy(),
  };
}

export async function openScans(book: number): Promise<Scans> {
  const { count, pdf: isPdf } = await engine.scans(book);
  return isPdf ? pdf(book) : images(book, count);
}
