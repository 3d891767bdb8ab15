// One page of a PDF: what is on it, the size at which it was scanned, its picture and its glyphs.
import { Refusal } from '../../core/messages/refusal';
import type { Picture } from '../../core/scans/picture';
import { fitted, pictureOf, refuseIfTooManyPixels, type Size } from '../../formats/scans/pixels';
import type { Glyph, Point, TextLayer } from '../../formats/scans/text-layer';
import { withPdf } from './pdf-file';
import type { Pdfium } from './pdfium';

const [TEXT, PATH, IMAGE, FORM] = [1, 2, 3, 5];
const INVISIBLE = 3;
const RGB_ORDER = 0x10;
const WHITE = 0xffffffff;

/** The long side of a page that has no resolution of its own: A4 at about 200 dpi. */
const TYPESET_SIDE = 2400;
/** A page with this many glyphs or outlines is typeset. A watermark has fewer. */
const TYPESET_SHAPES = 100;
/** Images that cover less of the page are seals, logos or small figures. */
const SCANNED_SHARE = 0.1;
/** PDFium gives a page's positions only in whole pixels, so they are asked for at this magnification. */
const FINE = 16;

interface PlacedImage extends Size {
  readonly object: number;
  /** What it covers of the page, in square points. */
  readonly area: number;
}

class PdfPage {
  private readonly images: PlacedImage[] = [];
  private paths = 0;
  private visibleGlyphs = 0;
  private readonly points: Size;

  constructor(
    private readonly pdfium: Pdfium,
    private readonly page: number,
    private readonly text: number,
    private readonly name: string,
  ) {
    this.points = {
      width: pdfium.FPDF_GetPageWidthF(page),
      height: pdfium.FPDF_GetPageHeightF(page),
    };
    for (let nth = pdfium.FPDFPage_CountObjects(page); nth-- > 0;)
      this.survey(pdfium.FPDFPage_GetObject(page, nth), 1);
    for (let nth = pdfium.FPDFText_CountChars(text); nth-- > 0;) {
      const object = pdfium.FPDFText_GetTextObject(text, nth);
      if (pdfium.FPDFPageObj_GetType(object) !== TEXT) continue;
      if (pdfium.FPDFTextObj_GetTextRenderMode(object) !== INVISIBLE) this.visibleGlyphs++;
    }
  }

  /** `magnified` is how much the forms around the object enlarge its area. */
  private survey(object: number, magnified: number): void {
    const { pdfium } = this;
    const type = pdfium.FPDFPageObj_GetType(object);
    if (type === PATH) this.paths++;
    if (type !== IMAGE && type !== FORM) return;
    const [a, b, c, d] = pdfium.results('HEAPF32', 4, (room) =>
      pdfium.FPDFPageObj_GetMatrix(object, room),
    );
    const area = magnified * Math.abs(a! * d! - b! * c!);
    if (type === FORM) {
      for (let nth = pdfium.FPDFFormObj_CountObjects(object); nth-- > 0;)
        this.survey(pdfium.FPDFFormObj_GetObject(object, nth), area);
      return;
    }
    const [width, height] = pdfium.results('HEAP32', 2, (room) =>
      pdfium.FPDFImageObj_GetImagePixelSize(object, room, room + 4),
    );
    if (area > 0) this.images.push({ object, area, width: width!, height: height! });
  }

  private shareOf(images: readonly PlacedImage[]): number {
    const { width, height } = this.points;
    return images.reduce((sum, { area }) => sum + area, 0) / (width * height);
  }

  /** At the finest resolution in which a fair part of the page was scanned. */
  private size(): Size {
    const { width, height } = this.points;
    const pixelsToPoint = (image: PlacedImage): number =>
      Math.sqrt((image.width * image.height) / image.area);
    const finestFirst = [...this.images].sort((a, b) => pixelsToPoint(b) - pixelsToPoint(a));
    let share = 0;
    const scan = finestFirst.find((image) => (share += this.shareOf([image])) >= SCANNED_SHARE);
    // The text of a page in layers may be a mask of its top one, whose finer resolution PDFium does not tell.
    const isLayered = this.images.filter((image) => this.shareOf([image]) > 0.5).length > 1;
    const isTypeset = !scan || this.paths + this.visibleGlyphs >= TYPESET_SHAPES;
    const scale = Math.max(
      scan ? pixelsToPoint(scan) : 0,
      isLayered || isTypeset ? TYPESET_SIDE / Math.max(width, height) : 0,
    );
    return fitted({ width: width * scale, height: height * scale });
  }

  picture(): Picture {
    const { pdfium, page } = this;
    for (const image of this.images) refuseIfTooManyPixels(this.name, image);
    const { width, height } = this.size();
    const bitmap = pdfium.FPDFBitmap_Create(width, height, 0);
    try {
      pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
      pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, RGB_ORDER);
      const start = pdfium.FPDFBitmap_GetBuffer(bitmap) >>> 0;
      const bytes = pdfium.memory.HEAPU8.subarray(start, start + 4 * width * height);
      const picture = pictureOf({ width, height }, bytes, 4);
      // PDFium leaves out an image that it cannot decode, and says nothing.
      if (isFlat(picture) && !this.images.every((image) => this.decodes(image)))
        throw new Refusal('{0}: its image is damaged', this.name);
      return picture;
    } finally {
      pdfium.FPDFBitmap_Destroy(bitmap);
    }
  }

  private decodes({ object }: PlacedImage): boolean {
    const bitmap = this.pdfium.FPDFImageObj_GetBitmap(object);
    this.pdfium.FPDFBitmap_Destroy(bitmap);
    return bitmap !== 0;
  }

  textLayer(): TextLayer {
    const size = this.size();
    const toPixels = this.toPixels(size);
    const glyphs: Glyph[] = [];
    for (let nth = 0, count = this.pdfium.FPDFText_CountChars(this.text); nth < count; nth++)
      glyphs.push(this.glyph(nth, toPixels));
    const hasOtherInk = this.shareOf(this.images) >= SCANNED_SHARE || this.paths >= TYPESET_SHAPES;
    return { ...size, glyphs, hasOtherInk };
  }

  /** From the page's own coordinates, which may be turned and cropped, to the picture's pixels. */
  private toPixels({ width, height }: Size): (x: number, y: number) => Point {
    const { pdfium, page } = this;
    return (x, y) => {
      const [fineX, fineY] = pdfium.results('HEAP32', 2, (room) =>
        pdfium.FPDF_PageToDevice(page, 0, 0, FINE * width, FINE * height, 0, x, y, room, room + 4),
      );
      return [fineX! / FINE, fineY! / FINE];
    };
  }

  /** It goes by the origin, since PDFium's boxes are either the ink's or wrong in vertical fonts. */
  private glyph(nth: number, toPixels: (x: number, y: number) => Point): Glyph {
    const { pdfium, text } = this;
    const [x = 0, y = 0] = pdfium.results('HEAPF64', 2, (room) =>
      pdfium.FPDFText_GetCharOrigin(text, nth, room, room + 8),
    );
    const size = pdfium.FPDFText_GetFontSize(text, nth);
    const [a = 0, b = 0, c = 0, d = 0] = pdfium
      .results('HEAPF32', 4, (room) => pdfium.FPDFText_GetMatrix(text, nth, room))
      .map((scale) => scale * size);
    const origin = toPixels(x, y);
    const from = ([toX, toY]: Point): Point => [toX - origin[0], toY - origin[1]];
    const isMapped = !pdfium.FPDFText_HasUnicodeMapError(text, nth);
    return {
      code: isMapped ? pdfium.FPDFText_GetUnicode(text, nth) : null,
      origin,
      forward: from(toPixels(x + a, y + b)),
      up: from(toPixels(x + c, y + d)),
    };
  }
}

const isFlat = ({ pixels }: Picture): boolean => pixels.every((value) => value === pixels[0]);

/** `name` is what a refusal calls the page. */
export const withPdfPage = <T>(
  path: string,
  index: number,
  name: string,
  use: (page: PdfPage) => T,
): Promise<T> =>
  withPdf(path, ({ pdfium, document }) => {
    const page = pdfium.FPDF_LoadPage(document, index);
    if (!page) throw new Refusal('{0}: the page is missing or damaged', name);
    const text = pdfium.FPDFText_LoadPage(page);
    try {
      return use(new PdfPage(pdfium, page, text, name));
    } finally {
      pdfium.FPDFText_ClosePage(text);
      pdfium.FPDF_ClosePage(page);
    }
  });
