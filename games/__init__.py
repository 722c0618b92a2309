import os

# Must run before NumPy loads. The bot's matrices are tiny, and on a busy machine threads that
# wait for each other make them many times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
