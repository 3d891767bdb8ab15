import { hashOf } from '../text/hash';
import type { Comment, Remark, Reply, Span } from './span';

/** A comment that nobody has resolved. */
export const isOpen = <T extends Span | Remark>(span: T): span is T & { kind: 'comment' } =>
  span.kind === 'comment' && !span.resolved;

/** Each reply once, oldest first, whichever list is given first. */
export const unitedReplies = (a: readonly Reply[] = [], b: readonly Reply[] = []): Reply[] =>
  [...new Map([...b, ...a].map((reply) => [reply.id, reply])).values()].sort((one, other) =>
    `${one.madeAt} ${one.id}` < `${other.madeAt} ${other.id}` ? -1 : 1,
  );

/** It has the same id in every library that makes it. A comment has no time, so it sorts first. */
function asReply({ author = null, text }: Comment): Reply {
  const codes = Int32Array.from(text, (character) => character.codePointAt(0)!);
  return { id: `${author} ${hashOf(codes, 0, codes.length)}`, author, madeAt: '', text };
}

/** One comment in place of two on the same text. The second is a reply if it is another author's. */
export function joinedComments(first: Comment, second: Comment): Comment {
  const isReply = first.author !== second.author;
  const replies = unitedReplies(first.replies, [
    ...(isReply && second.text ? [asReply(second)] : []),
    ...(second.replies ?? []),
  ]);
  return {
    ...first,
    text: isReply ? first.text : `${first.text}\n${second.text}`.trim(),
    query: first.query || second.query,
    resolved: first.resolved && second.resolved,
    replies: replies.length > 0 ? replies : undefined,
  };
}
