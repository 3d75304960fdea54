"""Working one control: click, type, choose, drag."""
