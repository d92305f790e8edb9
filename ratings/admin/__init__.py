"""The admin's pages for ratings. `chessdada.admin` lists them."""
