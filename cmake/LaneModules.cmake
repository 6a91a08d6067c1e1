# The lane code, compiled once for each instruction set.
