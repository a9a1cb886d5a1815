//! Why each cell is about to be born, survive or die.
