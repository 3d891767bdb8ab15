import { hashOf } from '../text/hash';
import type { Anchored, Comment, Reply, Span } from './span';

export const isOpenQuery = (span: Span): span is Comment =>
  span.kind === 'comment' && span.query && !span.resolved;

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

/** A comment with other contents. It loses no reply, since the sender may not have seen them all. */
export function revisedComment(old: Comment, contents: Omit<Comment, keyof Anchored>): Comment {
  const { resolved, replies: sent, ...rest } = { ...old, ...contents };
  const replies = unitedReplies(old.replies, sent);
  return { ...rest, ...(resolved && { resolved }), ...(replies.length > 0 && { replies }) };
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
