"""Says in plain words whether a site is in order, on the Health page and by `chessdada doctor`."""
