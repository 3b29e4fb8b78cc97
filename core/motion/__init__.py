"""Animation as numbers: timelines, layout, liquid and particles. No Qt, no OpenGL."""
