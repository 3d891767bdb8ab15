"""`python rapid_ocr.py IMAGE...` runs RapidOCR on one thread, for `npm run bench scans` to time."""

import sys

from rapidocr import RapidOCR

THREADS = ("intra_op_num_threads", "inter_op_num_threads")
engine = RapidOCR(params={f"EngineConfig.onnxruntime.{name}": 1 for name in THREADS})
for path in sys.argv[1:]:
    print("".join(engine(path).txts or []))
