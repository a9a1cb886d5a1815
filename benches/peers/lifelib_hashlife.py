"""Times lifelib's HashLife. Usage: lifelib_hashlife.py MACROCELL_FILE GENERATIONS"""

import sys
import time

import lifelib

pattern = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=4000).load(sys.argv[1])
start = time.perf_counter()
population = pattern[int(sys.argv[2])].population
print("result", time.perf_counter() - start, population)
