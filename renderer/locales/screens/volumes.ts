export const volumes = {
  'Stage of the 卷': ['本卷進度', '本卷进度'],
} as const;
