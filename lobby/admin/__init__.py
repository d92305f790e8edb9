"""The admin's pages for rooms, chat and reports. `chessdada.admin` lists them."""
