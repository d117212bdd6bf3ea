"""Works out why an exercise failed. A wrong hint is worse than none, so each must fit all of the cases."""
