"""The table's big screen: a watcher that shows the game to the whole room. Its page is in `static/table/`."""
