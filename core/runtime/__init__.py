"""Services that every layer uses: compiled kernels, plug-ins, random numbers, errors and wording."""
