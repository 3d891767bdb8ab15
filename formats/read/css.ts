// The size of type that a page's styles give an element, which is all that tells some notes from the text.

/** In pixels. */
export const USUAL_SIZE = 16;
const KEYWORDS: Partial<Record<string, number>> = {
  ...{ 'xx-small': 9, 'x-small': 10, small: 13, medium: 16 },
  ...{ large: 18, 'x-large': 24, 'xx-large': 32 },
};
/** Those of `<font size>`, from 1. */
const FONT_SIZES = [10, 13, 16, 18, 24, 32, 48];

const declared = (style: string): string | undefined =>
  /(?:^|[;\s])font-size\s*:\s*([\w.%-]+)/i.exec(style)?.[1]!.toLowerCase();

function inPixels(size: string, inherited: number): number {
  const [, amount = '', unit = ''] = /^([\d.]*)(.*)$/.exec(size)!;
  const scales: Partial<Record<string, number>> = {
    ...{ px: 1, pt: 4 / 3, rem: USUAL_SIZE, em: inherited, '%': inherited / 100 },
    ...{ smaller: inherited / 1.2, larger: inherited * 1.2 },
  };
  return KEYWORDS[size] ?? (Number(amount || 1) * (scales[unit] ?? NaN) || inherited);
}

export class TypeSizes {
  /** By the last simple part of a selector, such as `span`, `.note` or `span.note`. */
  private readonly rules = new Map<string, string>();

  add(sheet: string): void {
    for (const rule of sheet.replace(/\/\*[^]*?(\*\/|$)/g, '').split('}')) {
      const [selectors = '', body = ''] = rule.split('{').slice(-2);
      const size = declared(body);
      for (const selector of size ? selectors.split(',') : [])
        this.rules.set(
          selector
            .trim()
            .split(/[\s>]+/)
            .at(-1)!,
          size!,
        );
    }
  }

  sizeOf(name: string, attributes: Partial<Record<string, string>>, inherited: number): number {
    const { style = '', class: classes = '', id, size } = attributes;
    const selectors = classes.split(/\s+/).flatMap((one) => [`${name}.${one}`, `.${one}`]);
    const own =
      declared(style) ??
      [`#${id}`, ...selectors, name].map((selector) => this.rules.get(selector)).find(Boolean);
    if (own) return inPixels(own, inherited);
    if (name !== 'font' || !size) return inherited;
    return FONT_SIZES[Number(size) + (/^[+-]/.test(size) ? 2 : -1)] ?? inherited;
  }
}
