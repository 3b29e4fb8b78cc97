"""What every search uses: budgets, memory, threads and the set of visited states."""
