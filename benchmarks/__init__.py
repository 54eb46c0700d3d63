"""Speed and memory, as ratios to real peers in the same run: python -m benchmarks"""
