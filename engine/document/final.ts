import { rangeTitle, type Volume } from '../../core/edits/volumes';
import { Refusal } from '../../core/messages/refusal';

/** A change was not made, because it reaches some 卷 at 定稿 and the scholar has not been asked. */
export class FinalVolumes extends Refusal {
  constructor(
    readonly book: number,
    title: string,
    readonly volumes: readonly Volume[],
  ) {
    super(
      '{0}: nothing was changed, because {1} is at 定稿',
      title,
      rangeTitle(volumes.slice(0, 1)),
    );
  }
}
