import type { Stage } from '../../core/spans/span';
import type { Message } from '../shell/words';

export const STAGE_TITLES = {
  first: 'First pass (初點)',
  checking: 'Checking (覆校)',
  final: 'Final (定稿)',
} as const satisfies Record<Stage, Message>;
