"""Writing a row whose columns are known only at run time. Their names must never come from outside unchecked."""

import sqlite3
from collections.abc import Mapping


def insert(connection: sqlite3.Connection, table: str, columns: Mapping[str, object]) -> None:
    marks = ", ".join("?" * len(columns))
    connection.execute(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", [*columns.values()])


def update(connection: sqlite3.Connection, table: str, id: str, columns: Mapping[str, object]) -> None:
    settings = ", ".join(f"{name} = ?" for name in columns)
    connection.execute(f"UPDATE {table} SET {settings} WHERE id = ?", [*columns.values(), id])
