// Keeps one PDF open between calls. PDFium asks for the parts of the file that it needs.
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { Refusal } from '../../core/messages/refusal';
import { inMegabytes } from '../../formats/limits';
import { naming } from '../files';
import { discardPdfium, loadPdfium, type Pdfium } from './pdfium';

/** PDFium's offsets have 32 bits. */
const LARGEST_PDF = 2 ** 32 - 1;
/** PDFium keeps every stream that it has read, so the file is opened afresh after this many bytes. */
const MOST_HELD = 48 * 2 ** 20;
/** The end of a PDF is marked within this many bytes of the file's, after which some programs pad. */
const TAIL_BYTES = 2 ** 20;
/** Windows will not move a folder while a file in it is open. */
const IDLE_MS = 10_000;
const [NEEDS_PASSWORD, UNKNOWN_ENCRYPTION] = [4, 5];

export interface Pdf {
  readonly pdfium: Pdfium;
  readonly document: number;
}

class OpenPdf implements Pdf {
  readonly document: number;
  held = 0;
  /** Why a read failed. PDFium would go on, and draw the page without that part. */
  failure: unknown;
  private readonly file: number;
  private readonly reader: number;
  private readonly access: number;

  constructor(
    readonly pdfium: Pdfium,
    path: string,
    private readonly size: number,
    readonly version: string,
  ) {
    const { memory } = pdfium;
    this.file = openSync(path, 'r');
    this.reader = memory.addFunction((_, start, to, length) => {
      this.held += length;
      try {
        return Number(readSync(this.file, memory.HEAPU8, to >>> 0, length, start >>> 0) === length);
      } catch (error) {
        this.failure = error;
        return 0;
      }
    }, 'iiiii');
    this.access = memory.wasmExports.malloc(12);
    memory.HEAP32.set([size, this.reader, 0], this.access / 4);
    this.document = pdfium.FPDF_LoadCustomDocument(this.access, '');
    this.held = 0;
  }

  /** PDFium opens half of a download, and draws the other half's pages blank. */
  isWhole(): boolean {
    const tail = Buffer.alloc(Math.min(this.size, TAIL_BYTES));
    readSync(this.file, tail, 0, tail.length, this.size - tail.length);
    const end = tail.lastIndexOf('%%EOF');
    return end >= 0 && !tail.includes(' obj', end);
  }

  close(): void {
    closeSync(this.file);
    this.pdfium.FPDF_CloseDocument(this.document);
    this.pdfium.memory.removeFunction(this.reader);
    this.pdfium.memory.wasmExports.free(this.access);
  }

  /** Closes the file alone, when PDFium can no longer be called. */
  abandon(): void {
    closeSync(this.file);
  }
}

let open: OpenPdf | undefined;
let idle: NodeJS.Timeout | undefined;

function close(): void {
  open?.close();
  open = undefined;
}

function opened(pdfium: Pdfium, path: string): OpenPdf {
  const { size, mtimeMs } = statSync(path);
  const version = `${size} ${mtimeMs} ${path}`;
  if (open?.version === version && open.held < MOST_HELD && !open.failure) return open;
  close();
  if (size > LARGEST_PDF)
    throw new Refusal(
      '{0}: the file is {1}, and the limit is {2}',
      path,
      inMegabytes(size),
      inMegabytes(LARGEST_PDF),
    );
  const pdf = new OpenPdf(pdfium, path, size, version);
  if (pdf.document && pdf.isWhole()) return (open = pdf);
  const cause = pdf.document ? 0 : pdfium.FPDF_GetLastError();
  pdf.close();
  throw cause === NEEDS_PASSWORD || cause === UNKNOWN_ENCRYPTION
    ? new Refusal('{0}: the PDF is locked with a password; save a copy without one', path)
    : new Refusal('{0}: the PDF is damaged or cut short', path);
}

/** `use` must finish before it returns, since the next call may close the file. */
export async function withPdf<T>(path: string, use: (pdf: Pdf) => T): Promise<T> {
  const pdfium = await loadPdfium();
  clearTimeout(idle);
  idle = setTimeout(close, IDLE_MS).unref();
  try {
    const pdf = opened(pdfium, path);
    const result = use(pdf);
    if (pdf.failure) throw pdf.failure;
    return result;
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) return naming(path)(error);
    open?.abandon();
    open = undefined;
    discardPdfium();
    throw new Refusal('{0}: the PDF is damaged or cut short', path);
  }
}
