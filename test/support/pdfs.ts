// Writes small PDFs by hand, so that a test says exactly what is in its file.
const SIZE = [300, 400];

/**
 * A page is `{ size, entries, content, images }`, all optional. `entries` go in its dictionary. An image is
 * `{ bytes, width, height, entries }`, and is named /Im0, /Im1 and so on. With no content, the first fills the page.
 * The fonts /H and /V are horizontal and vertical, and /X has no map to Unicode.
 */
export function pdfOf(pages) {
  const objects = ['<</Type/Catalog/Pages 2 0 R>>', ''];
  const add = (...parts) =>
    `${objects.push(Buffer.concat(parts.map((part) => Buffer.from(part))))} 0 R`;
  const stream = (entries, bytes) =>
    add(`<<${entries}/Length ${Buffer.byteLength(bytes)}>>stream\n`, bytes, '\nendstream');
  const font = (encoding, ordering) =>
    add(
      `<</Type/Font/Subtype/Type0/BaseFont/Song/Encoding/${encoding}/DescendantFonts[<</Type/Font`,
      `/Subtype/CIDFontType0/BaseFont/Song/CIDSystemInfo<</Registry(Adobe)/Ordering(${ordering})/Supplement 0>>`,
      '/FontDescriptor<</Type/FontDescriptor/FontName/Song/Flags 4/Ascent 880/Descent -120/FontBBox[0 -120 1000 880]>>>>]>>',
    );
  const fonts = `/H ${font('UniGB-UCS2-H', 'GB1')}/V ${font('UniGB-UCS2-V', 'GB1')}/X ${font('Identity-H', 'Identity')}`;
  const kids = pages.map(({ size = SIZE, entries = '', images = [], content }) => {
    const named = images.map(
      ({ bytes, width, height, entries }, nth) =>
        `/Im${nth} ${stream(`/Subtype/Image/Width ${width}/Height ${height}${entries}`, bytes)}`,
    );
    const drawn = stream('', content ?? (images.length > 0 ? drawImage(0, 0, 0, ...size) : ''));
    return add(
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 ${size.join(' ')}]${entries}/Contents ${drawn}`,
      `/Resources<</Font<<${fonts}>>/XObject<<${named.join('')}>>>>>>`,
    );
  });
  objects[1] = `<</Type/Pages/Count ${kids.length}/Kids[${kids.join(' ')}]>>`;

  const pieces = [Buffer.from('%PDF-1.7\n')];
  let [offset, table] = [pieces[0].length, ''];
  objects.forEach((object, nth) => {
    table += `${String(offset).padStart(10, '0')} 00000 n \n`;
    pieces.push(
      Buffer.concat([`${nth + 1} 0 obj\n`, object, '\nendobj\n'].map((part) => Buffer.from(part))),
    );
    offset += pieces.at(-1).length;
  });
  const count = objects.length + 1;
  const end = `xref\n0 ${count}\n0000000000 65535 f \n${table}trailer<</Size ${count}/Root 1 0 R>>\nstartxref\n${offset}\n%%EOF\n`;
  return Buffer.concat([...pieces, Buffer.from(end)]);
}

export const drawImage = (nth, x, y, width, height) =>
  `q ${width} 0 0 ${height} ${x} ${y} cm /Im${nth} Do Q\n`;

/** `x` and `y` are in points from the bottom left. `before` holds any other operators of text. */
export const drawText = (text, x, y, { font = 'V', size = 12, before = '' } = {}) =>
  `q BT ${before} /${font} ${size} Tf ${x} ${y} Td <${Buffer.from(text, 'utf16le').swap16().toString('hex')}> Tj ET Q\n`;

/** A page for each JPEG, at 200 dpi. */
export const pdfOfJpegs = (jpegs) =>
  pdfOf(
    jpegs.map(({ bytes, width, height, channels = 1 }) => {
      const colours = channels === 1 ? 'DeviceGray' : 'DeviceRGB';
      const entries = `/Filter/DCTDecode/BitsPerComponent 8/ColorSpace/${colours}`;
      return { size: [width * 0.36, height * 0.36], images: [{ bytes, width, height, entries }] };
    }),
  );
