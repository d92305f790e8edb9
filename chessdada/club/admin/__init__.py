"""The admin's pages for running a club. `chessdada.admin` lists them."""
