import type { PageTrouble } from '../../../core/scans/page';
import type { Result } from '../../shell/engine';
import { said, t, type Message } from '../../shell/words';

export type PageToCheck = NonNullable<Result<'pagesToCheck'>>[number];

const TROUBLES: Record<PageTrouble, Message> = {
  small: 'The image is too small to be read well.',
  table: 'It looks like a table, and its text may be out of order.',
  picture: 'It looks like a picture.',
};

/** Why a page of a scan is to be checked. */
export function whatOf({ failure, trouble }: PageToCheck): string {
  if (failure) return t('It could not be read: {0}', said(failure));
  return t(trouble ? TROUBLES[trouble] : 'Words in its margin were set aside.');
}
