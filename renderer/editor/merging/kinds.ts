import type { Kind } from '../../../core/merging/describing';
import type { Message } from '../../shell/words';

export const KIND_TITLES = {
  mark: 'Stops',
  pair: 'Paired marks',
  name: 'Proper names',
  title: 'Title lines',
  division: 'Divisions',
  emendation: 'Emendations',
  variant: 'Variant readings',
  comment: 'Comments',
  witness: 'Witnesses',
  form: 'Forms of characters',
  stage: 'Stage of the 卷',
  proofread: 'Characters read against the scan',
} as const satisfies Record<Kind, Message>;
