"""Times lifelib's HashLife. Usage: lifelib_hashlife.py FILE GENERATIONS RULE LAYERS"""

import sys
import time

import lifelib

pattern = lifelib.load_rules(sys.argv[3]).lifetree(n_layers=int(sys.argv[4]), memory=4000).load(sys.argv[1])
start = time.perf_counter()
population = pattern[int(sys.argv[2])].population
print("result", time.perf_counter() - start, population)
