/** The kinds of file that a scan may be made of. */
export const SCAN_EXTENSIONS = ['pdf', 'png', 'jpg', 'jpeg', 'tif', 'tiff', 'jp2', 'webp', 'bmp'];

export const isScanName = (name: string): boolean =>
  SCAN_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(`.${extension}`));
