/** Whether an image is of a kind that a window can show beside a text, but that is not recognised. */
export const isShownAsItIs = (name: string): boolean => /\.(gif|avif)$/i.test(name);
