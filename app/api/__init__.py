"""What programs may use. `pourwright` exports these names, and they are kept working."""
