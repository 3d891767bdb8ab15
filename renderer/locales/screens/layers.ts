export const layers = {
  'Next layer (經, 注, 疏, 音義)': ['下一層次（經、注、疏、音義）', '下一层次（经、注、疏、音义）'],
  'Layer: {0}': ['層次：{0}', '层次：{0}'],
  'The layers of a 注疏 edition': ['注疏本的層次', '注疏本的层次'],
  'No layer': ['不分層次', '不分层次'],
} as const;
