"""The players' web page. Nothing here is imported until a table is shared."""
