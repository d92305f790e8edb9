"""The admin's pages that need several apps. `chessdada.admin` lists them."""
