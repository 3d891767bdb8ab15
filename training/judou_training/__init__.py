"""Prepares data for, trains and exports Judou's models."""

import os

# ONNX Runtime reports to Microsoft unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
