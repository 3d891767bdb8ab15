/** Applying a phrase's punctuation, and renaming a witness. */
export const searching = {
  '{0}: {1} has no partner in the phrase; take it out, or add the other': [
    '{0}：其中的 {1} 不成對，請刪去，或補上另一半',
    '{0}：其中的 {1} 不成对，请删去，或补上另一半',
  ],
  '{0}: the book has no such witness': ['{0}：本書沒有這個校本', '{0}：本书没有这个校本'],
} as const;
