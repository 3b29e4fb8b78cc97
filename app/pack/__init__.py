"""The Pack panel, the commands on its levels, and its rule profile."""
