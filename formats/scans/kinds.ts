import { Refusal } from '../../core/messages/refusal';

const SIGNATURES = {
  PNG: '\x89PNG',
  JPEG: '\xff\xd8\xff',
  TIFF: /^(II[*+]\0|MM\0[*+])/,
  JP2: '\0\0\0\fjP  ',
  WEBP: /^RIFF.{4}WEBP/s,
  BMP: /^BM.{4}\0{4}/s,
  PDF: /%PDF-/,
};

export type ScanKind = keyof typeof SIGNATURES;
export type ImageKind = Exclude<ScanKind, 'PDF'>;

/** How much of a file `kindOf` needs. A PDF's header may follow other bytes. */
export const HEAD_BYTES = 1024;

/** What a file is, by its first bytes, since a downloaded scan often has the wrong extension. */
export function kindOf(name: string, head: Uint8Array): ScanKind {
  if (head.length === 0) throw new Refusal('{0}: the file is empty', name);
  const text = String.fromCharCode(...head);
  for (const [kind, signature] of Object.entries(SIGNATURES))
    if (typeof signature === 'string' ? text.startsWith(signature) : signature.test(text))
      return kind as ScanKind;
  throw text.startsWith('AT&TFORM')
    ? new Refusal('{0}: it is a DjVu file; export it as a PDF first', name)
    : new Refusal('{0}: it is not a PDF, nor an image in a format such as PNG, JPEG or TIFF', name);
}
